import Model
import Support
import TextTools

/// M3U station lists, with or without `#EXTINF` lines.
enum M3UReader: FormatReader {
    static let limit: SizeLimit = .list

    static func recognises(_ start: FileStart) -> Bool {
        let lines = start.firstLines
        guard let first = lines.first else { return false }
        if ["#extm3u", "#extinf:", "#ext-x-"].contains(where: first.begins(with:)) { return true }
        let entries = lines.lazy.filter { !$0.begins(with: "#") }
        return !entries.isEmpty && entries.allSatisfy { !$0.contains(where: \.isSpace) && Address.isStream($0.string) }
    }

    static func claimsName(of start: FileStart) -> Bool { ["m3u", "m3u8"].contains(start.name.fileExtension) }

    static func read(_ bytes: [UInt8], from source: Source, options: ParsingOptions) throws(Failure) -> Parsed {
        var rest = try Bytes(decoding: bytes, encoding: options.encoding, name: source.name)
        var collector = Collector(source)
        var heading: M3UHeading?
        var group: [String] = []
        var number = 0
        func reportUnusedHeading() throws(Failure) {
            guard let heading else { return }
            try collector.report("This station has no address. Put it on the next line.", at: heading.line)
        }

        while let line = rest.takeLine()?.trimmed {
            number += 1
            if line.isEmpty { continue }
            try SizeLimit.line.check(line.count, reading: "line \(number) of \(source.name)")
            // Comments count towards no limit, so they must cost little.
            if line.first?.equals("#") == true && line.dropFirst().first?.lowercased.equals("e") != true { continue }
            if line.begins(with: "#ext-x-") { return try hlsStream(from: source, line: number) }
            if line.begins(with: "#extinf:") {
                try reportUnusedHeading()
                heading = M3UHeading(line.dropFirst("#extinf:".utf8.count), line: number)
            } else if line.begins(with: "#extgrp:") {
                group = StationEntry.tags(in: line.dropFirst("#extgrp:".utf8.count).string)
            } else if !line.begins(with: "#") {
                let address = line.string
                let start = Address.isStream(address) ? heading?.line : nil
                try collector.add(
                    StationEntry(
                        line: start ?? number, name: heading?.name ?? "", addresses: [address],
                        tags: (heading?.tags ?? []) + group, icon: heading?.logo))
                heading = nil
                group = []
            }
        }
        try reportUnusedHeading()
        return collector.finish(listing: "stations")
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

/// What follows `#EXTINF:`, such as `-1 tvg-logo="a,b" group-title="Jazz;Soul",Night, Live`.
private struct M3UHeading {
    let line: Int
    private(set) var name: String = ""
    private(set) var tags: [String] = []
    private(set) var logo: String?

    init(_ text: Bytes, line: Int) {
        self.line = line
        var rest = text
        while let stop = rest.firstIndex(where: { $0.equals(",") || $0.equals("\"") }) {
            let after = rest[(stop + 1)...]
            if rest[stop].equals(",") {
                name = after.trimmed.string.nonEmpty ?? name
                return
            }
            // A quotation mark that is never closed is passed over.
            let end = after.firstIndex { $0.equals("\"") }
            if let end { set(rest[..<stop].split(whereSeparator: \.isSpace).last ?? [], to: after[..<end].trimmed) }
            rest = rest[((end ?? stop) + 1)...]
        }
    }

    private mutating func set(_ key: Bytes, to value: Bytes) {
        if key.begins(with: "group-title=") { tags = StationEntry.tags(in: value.string) }
        if key.begins(with: "tvg-name=") { name = value.string }
        if key.begins(with: "tvg-logo=") { logo = value.string }
    }
}
