import Markup
import Model
import Support
import TextTools

/// XSPF station lists, as VLC saves them.
enum XSPFReader: FormatReader {
    static let limit: SizeLimit = .list

    private static let track: [String] = ["playlist", "tracklist", "track"]

    static func recognises(_ start: FileStart) -> Bool {
        guard let text = start.text, text.begins(with: "<") else { return false }
        let tags = text.split(separator: UInt8(ascii: "<")).filter { $0.first?.isLetter == true }
        guard let root = tags.first, isNamed(root, "playlist") else { return false }
        return root.string.contains("xspf.org") || tags.contains { isNamed($0, "tracklist") }
    }

    static func claimsName(of start: FileStart) -> Bool { start.name.fileExtension == "xspf" }

    static func read(_ bytes: [UInt8], from source: Source, options: ParsingOptions) throws(Failure) -> Parsed {
        let encoding = options.encoding ?? XMLScanner.declaredEncoding(of: bytes)
        let text = try Bytes(decoding: bytes, encoding: encoding, name: source.name)
        var collector = Collector(source)
        var entry = StationEntry(line: 0)
        let fault = try XMLScanner.scan(text, name: source.name) { element throws(Failure) in
            guard element.path.starts(with: track) else { return }
            if element.path.count == track.count {
                entry.line = element.line
                try collector.add(entry)
                entry = StationEntry(line: 0)
            } else if element.path.count == track.count + 1, let value = element.text.trimmed.string.nonEmpty {
                switch element.path.last {
                case "title": entry.name = value
                case "location": entry.addresses.append(value)
                case "image": entry.icon = value
                case "meta" where element.attributes["rel"] == "group-title": entry.tags = StationEntry.tags(in: value)
                default: break
                }
            }
        }
        if let fault {
            try collector.report(
                "The XML is not valid here (\(fault.reason.rawValue)), so the rest was not read. "
                    + "Correct it: & is written &amp;, and every element is closed.", at: fault.line)
        }
        return collector.finish(listing: "stations")
    }

    private static func isNamed(_ tag: Bytes, _ name: String) -> Bool {
        let whole = tag.prefix { !$0.isSpace && !$0.equals(">") && !$0.equals("/") }
        return whole.split(separator: UInt8(ascii: ":")).last?.string.lowercased() == name
    }
}
