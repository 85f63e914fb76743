import Support
import TextTools

/// The members of a request's JSON object. One of the wrong kind is refused, with what to give instead.
struct Body {
    let json: JSON

    init(of request: Request) throws(Refusal) { json = try request.json() }

    /// Null is as if it were left out.
    func has(_ key: String) -> Bool { json[key] != .null }

    /// Empty if it is left out.
    func text(_ key: String) throws(Refusal) -> String {
        try member(key, as: "a string", otherwise: "", \.string)
    }

    func textIfGiven(_ key: String) throws(Refusal) -> String? { try has(key) ? text(key) : nil }

    func texts(_ key: String) throws(Refusal) -> [String] {
        try member(key, as: "a list of strings", otherwise: []) {
            $0.array?.count == $0.strings.count ? $0.strings : nil
        }
    }

    func flag(_ key: String, otherwise: Bool? = nil) throws(Refusal) -> Bool {
        try member(key, as: "true or false", otherwise: otherwise, \.bool)
    }

    func id(_ key: String) throws(Refusal) -> Int {
        try member(key, as: "an id") { $0.int.flatMap { $0 > 0 ? $0 : nil } }
    }

    func wholeNumber(_ key: String, in range: ClosedRange<Int>) throws(Refusal) -> Int {
        try member(key, as: "a whole number from \(range.lowerBound) to \(range.upperBound)") {
            $0.int.flatMap { range.contains($0) ? $0 : nil }
        }
    }

    func number(_ key: String, upTo most: Int) throws(Refusal) -> Double {
        try member(key, as: "a number from 0 to \(most)") {
            $0.double.flatMap { (0...Double(most)).contains($0) ? $0 : nil }
        }
    }

    /// Only a null that is written out is nil, so that a misspelt key clears nothing.
    func numberOrNull(_ key: String, upTo most: Int) throws(Refusal) -> Double? {
        if !has(key) && json.members?.contains(where: { $0.key == key }) == true { return nil }
        return try number(key, upTo: most)
    }

    func choice<Choice: CaseIterable & RawRepresentable<String>>(_ key: String) throws(Refusal) -> Choice {
        try member(key, as: Choice.allCases.map(\.rawValue).listed(with: "or")) {
            $0.string.flatMap(Choice.init(rawValue:))
        }
    }

    private func member<Value>(_ key: String, as kind: String, otherwise: Value? = nil, _ read: (JSON) -> Value?)
        throws(Refusal) -> Value
    {
        guard let value = has(key) ? read(json[key]) : otherwise else { throw Refusal(400, "Give \(key) as \(kind).") }
        return value
    }
}
