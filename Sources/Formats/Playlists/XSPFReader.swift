import Markup
import Model
import Support
import TextTools

/// XSPF station lists, as VLC saves them.
enum XSPFReader: TextFormatReader {
    static let limit: SizeLimit = .list

    private static let track: [String] = ["playlist", "tracklist", "track"]
    private static let details: Set<String> = ["bitrate", "codec", "country", "language"]

    static func recognises(_ start: FileStart) -> Bool {
        guard let text = start.text, text.begins(with: "<") else { return false }
        let tags = text.split(separator: UInt8(ascii: "<")).filter { $0.first?.isLetter == true }
        guard let root = tags.first, isNamed(root, "playlist") else { return false }
        return root.string.contains("xspf.org") || tags.contains { isNamed($0, "tracklist") }
    }

    static func claimsName(of start: FileStart) -> Bool { start.name.fileExtension == "xspf" }

    static func declaredEncoding(of bytes: [UInt8]) -> String? { XMLScanner.declaredEncoding(of: bytes) }

    static func read(text: Bytes, from source: Source, options: ParsingOptions) throws(Failure) -> Parsed {
        var collector = Collector(source)
        if text.allSatisfy(\.isSpace) { return collector.finish(listing: "stations") }
        try checkTrackCount(of: text, from: source)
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
                case "meta":
                    let key: String = element.attributes["rel"] ?? ""
                    if details.contains(key) {
                        entry.details[key] = value
                    } else {
                        entry.unused.append("the meta element \(key.quoted)")
                    }
                case "info": entry.details["homepage"] = value
                case "annotation": entry.details["description"] = value
                case "duration", "tracknum", "extension": break
                default: entry.unused.append("the element \((element.path.last ?? "").quoted)")
                }
            } else if element.path.dropFirst(track.count).first == "extension",
                element.path.last?.hasSuffix("option") == true
            {
                entry.take(vlcOption: element.text.trimmed)
            }
        }
        if let fault {
            try collector.report(
                "The XML is not valid here (\(fault.reason.rawValue)), so the rest was not read. "
                    + "Correct it: & is written &amp;, and every element is closed.", at: fault.line)
        }
        return collector.finish(listing: "stations")
    }

    /// Parsing would take seconds to reach the limit.
    private static func checkTrackCount(of text: Bytes, from source: Source) throws(Failure) {
        let likely: Int = text.withUnsafeBufferPointer { bytes in
            bytes.indices.dropLast(2).count {
                bytes[$0].equals("<") && bytes[$0 + 1].equals("t") && bytes[$0 + 2].equals("r")
            }
        }
        guard likely > ListLimit.entries else { return }
        let tracks = TagScanner(Array(text)).lazy.filter { $0.kind == .start && $0.name == "track" }
        let count: Int = tracks.prefix(ListLimit.entries + 1).count { _ in true }
        try ListLimit.check(count, "entries", atMost: ListLimit.entries, in: source)
    }

    private static func isNamed(_ tag: Bytes, _ name: String) -> Bool {
        let whole = tag.prefix { !$0.isSpace && !$0.equals(">") && !$0.equals("/") }
        return whole.split(separator: UInt8(ascii: ":")).last?.string.lowercased() == name
    }
}
