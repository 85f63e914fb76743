import Support

extension JSON {
    /// Where this fails to say what a release said. Objects may gain keys.
    ///
    /// A recording has three patterns: `"<text>"` for any string, `"<size>"` for any count of bytes, and
    /// `{"<includes>":[…]}` for a list that may grow.
    func differences(from recorded: JSON, at place: String) -> [String] {
        let isSame: Bool
        switch (recorded, self) {
        case (.string("<text>"), .string), (.string("<size>"), .integer(0...)):
            isSame = true
        case (.object, .array(let values)) where recorded["<includes>"].array != nil:
            return (recorded["<includes>"].array ?? [])
                .filter { wanted in !values.contains { $0.differences(from: wanted, at: place).isEmpty } }
                .map { "\(place) lacks \($0.text)" }
        case (.object(let wanted, _), .object(let members, _)):
            return wanted.flatMap { member in
                members.contains { $0.key == member.key }
                    ? withMargins(member.key, recorded: member.value).differences(
                        from: member.value, at: "\(place).\(member.key)")
                    : ["\(place).\(member.key) is missing"]
            }
        case (.array(let wanted), .array(let values)):
            let count = values.count == wanted.count ? [] : ["\(place) has \(values.count), and had \(wanted.count)"]
            return count
                + zip(values, wanted).enumerated().flatMap { $1.0.differences(from: $1.1, at: "\(place)[\($0)]") }
        case (.string(let wanted), .string(let value)):
            // Swift's own comparison would overlook a change of Unicode normal form.
            isSame = wanted.utf8.elementsEqual(value.utf8)
        default:
            isSame = recorded == self || (double != nil && double == recorded.double)
        }
        return isSame ? [] : ["\(place) is \(text), and was \(recorded.text)"]
    }

    /// The release ended a page's `text` and `snippet` with its number, which is now in `margins` and `label`.
    /// Put back, it must give just what was recorded.
    private func withMargins(_ key: String, recorded: JSON) -> JSON {
        guard let value = self[key].string else { return self[key] }
        let whole: String? =
            switch key {
            case "text": self["margins"].string.map { value + "\n\n" + $0 }
            case "snippet": self["label"].string.map { value + " " + $0 }
            default: nil
            }
        return whole != nil && whole == recorded.string ? JSON(whole) : self[key]
    }
}
