import Model
import Support
import TextTools

/// M3U station lists, with or without `#EXTINF` lines.
enum M3UReader: TextFormatReader {
    static let limit: SizeLimit = .list

    /// Every HLS playlist has one of these. Others, such as `#EXT-X-SESSION-DATA`, turn up in station lists too.
    private static let hlsTags: [String] = ["targetduration", "media-sequence", "stream-inf", "i-frame", "media:"]

    static func recognises(_ start: FileStart) -> Bool {
        let lines = start.firstLines
        guard let first = lines.first else { return false }
        if ["#extm3u", "#extinf:", "#ext-x-"].contains(where: first.begins(with:)) { return true }
        // In a spreadsheet, what follows the address is another column.
        if start.name.fileExtension == "csv" && first.contains(where: { $0.equals(",") }) { return false }
        let entries = lines.lazy.filter { !$0.begins(with: "#") }
        return !entries.isEmpty && entries.allSatisfy { !$0.contains(where: \.isSpace) && Address.isStream($0.string) }
    }

    static func claimsName(of start: FileStart) -> Bool { ["m3u", "m3u8"].contains(start.name.fileExtension) }

    static func read(text: Bytes, from source: Source, options: ParsingOptions) throws(Failure) -> Parsed {
        var ahead: Bytes = text
        try ListLimit.checkEntries(in: text, of: source) {
            // The parts of one stream are no entries.
            guard let line = ahead.takeLine()?.trimmed, !line.begins(with: "#ext-x-") else { return nil }
            return !line.isEmpty && !line.begins(with: "#")
        }
        var rest = text
        var collector = Collector(source)
        var entry = StationEntry(line: 0)
        var headingLine: Int?
        var isKnownAsList: Bool = false
        var number = 0
        func reportUnusedHeading() throws(Failure) {
            guard let headingLine else { return }
            try collector.report("This station has no address. Put it on the next line.", at: headingLine)
            entry = StationEntry(line: 0)
        }

        while let line = rest.takeLine()?.trimmed {
            number += 1
            if line.isEmpty { continue }
            try SizeLimit.line.check(line.count, reading: "line \(number) of \(source.name)")
            if !line.begins(with: "#") {
                entry.setAddress(line)
                entry.line = (entry.addresses.contains(where: Address.isStream) ? headingLine : nil) ?? number
                try collector.add(entry)
                entry = StationEntry(line: 0)
                headingLine = nil
            } else if line.begins(with: "#extinf:") {
                try reportUnusedHeading()
                headingLine = number
                entry.take(M3UHeading(line.dropFirst("#extinf:".utf8.count)))
            } else if let (key, value) = directive(in: line) {
                if key.hasPrefix("#EXT-X-") && !isKnownAsList {
                    if isHLS(text) { return try hlsStream(from: source, line: number) }
                    isKnownAsList = true
                }
                if !entry.take(directive: key, value) { collector.omissions.add(key, at: number) }
            }
        }
        try reportUnusedHeading()
        return collector.finish(listing: "stations")
    }

    /// With its key in upper case. Nil for a comment, and for what only names the list.
    private static func directive(in line: Bytes) -> (key: String, value: Bytes)? {
        // Comments count towards no limit, so they must cost little.
        guard let first = line.dropFirst().first?.lowercased,
            first.equals("e") || first.equals("p") || first.equals("k"),
            ["#ext", "#pyradio-", "#kodiprop"].contains(where: line.begins(with:)), !line.begins(with: "#extm3u")
        else { return nil }
        let key: Bytes = line.prefix(40).prefix { !$0.equals(":") }
        guard key.dropFirst().allSatisfy({ $0.isASCIILetterOrDigit || $0.equals("-") }) else { return nil }
        return (key.string.uppercased(), line[key.endIndex...].dropFirst().trimmed)
    }

    /// For a playlist with some `#EXT-X-` line. The parts of a stream have durations, and stations have none.
    private static func isHLS(_ text: Bytes) -> Bool {
        var rest = text
        var isEvident: Bool = false
        while let line = rest.takeLine()?.trimmed {
            if line.begins(with: "#extinf:") {
                let heading = M3UHeading(line.dropFirst("#extinf:".utf8.count).prefix(200))
                if heading.duration ?? -1 < 0 { return false }
                isEvident = isEvident || heading.duration ?? 0 > 0
            } else if line.begins(with: "#ext-x-") {
                isEvident = isEvident || hlsTags.contains(where: line.dropFirst("#ext-x-".utf8.count).begins(with:))
            }
        }
        return isEvident
    }

    /// The entries of an HLS playlist are the parts of one stream, and they go stale within seconds.
    private static func hlsStream(from source: Source, line: Int) throws(Failure) -> Parsed {
        guard case .web(let address) = source.location else {
            let message =
                "This is an HLS playlist: the parts of one stream, not a list of stations. "
                + "Import the web address that it came from instead."
            return Parsed(problem: Problem(source: source.name, line: line, message: message))
        }
        var collector = Collector(source)
        try collector.add(StationEntry(line: 1, addresses: [address]))
        return collector.parsed
    }
}

extension StationEntry {
    fileprivate mutating func take(_ heading: M3UHeading) {
        var groups: [[String]] = []
        for (key, value) in heading.attributes where !value.isEmpty {
            switch key {
            case "group-title": groups.append(Self.tags(in: value))
            case "tvg-name": name = value
            case "tvg-logo", "logo": icon = value
            case "http-referrer", "http-referer": referer = value
            default: unused.append("the attribute \(key.prefix(40))")
            }
        }
        tags = groups.reversed().flatMap(\.self) + tags
        name = heading.name.nonEmpty ?? name
    }

    /// Whether it is one that Shelf has a use for.
    fileprivate mutating func take(directive key: String, _ value: Bytes) -> Bool {
        switch key {
        case "#EXTGRP": tags += Self.tags(in: value.string)
        case "#EXTIMG": icon = icon ?? value.string
        case "#EXTVLCOPT": take(vlcOption: value)
        case "#PYRADIO-ENCODING": encoding = value.string
        default: return false
        }
        return true
    }

    /// Kodi puts a request's headers after the address: `…/live|Referer=…&User-Agent=…`.
    fileprivate mutating func setAddress(_ line: Bytes) {
        let bar: Int? = line.firstIndex { $0.equals("|") }
        guard let bar, ["referer=", "user-agent=", "origin="].contains(where: line[(bar + 1)...].begins(with:)) else {
            addresses = [line.string]
            return
        }
        addresses = [line[..<bar].string]
        for header in line[(bar + 1)...].split(whereSeparator: { $0.equals("&") || $0.equals("|") }) {
            if header.begins(with: "referer=") {
                referer = header.dropFirst("referer=".utf8.count).string.percentDecoded
            } else {
                unused.append("the header \(header.prefix { !$0.equals("=") }.string.quoted)")
            }
        }
    }
}
