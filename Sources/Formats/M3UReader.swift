import LibraryCore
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

    static func read(_ bytes: [UInt8], from source: Source, options: ReadingOptions) throws(Failure) -> Parsed {
        var rest = Array(try TextDecoding.decode(bytes, encoding: options.encoding, name: source.name).utf8)[...]
        var parsed = Parsed()
        var heading: M3UHeading?
        var group: [String] = []
        var number = 0
        func report(_ message: String, at line: Int?) {
            parsed.problems.append(Problem(source: source.name, line: line, message: message))
        }
        func reportUnusedHeading() {
            if let heading { report("This station has no address. Put it on the next line.", at: heading.line) }
        }

        while let line = rest.takeLine()?.trimmed {
            number += 1
            if line.begins(with: "#ext-x-") { return hlsStream(from: source, line: number) }
            if line.begins(with: "#extinf:") {
                reportUnusedHeading()
                heading = M3UHeading(line.dropFirst("#extinf:".utf8.count), line: number)
            } else if line.begins(with: "#extgrp:") {
                group = M3UHeading.tags(in: line.dropFirst("#extgrp:".utf8.count).string)
            } else if !line.isEmpty && !line.begins(with: "#") {
                if let item = station(at: line.string, heading: heading, group: group) {
                    parsed.drafts.append(Draft(item, line: heading?.line ?? number))
                } else {
                    report(
                        "\(line.string.quoted) is not a network stream. Give an http, https, mms, rtsp or rtmp address.",
                        at: number)
                }
                (heading, group) = (nil, [])
            }
        }
        reportUnusedHeading()
        if parsed == Parsed() { report("It lists no stations. Check where it came from.", at: nil) }
        return parsed
    }

    private static func station(at url: String, heading: M3UHeading? = nil, group: [String] = []) -> Item? {
        guard Address.isStream(url), let title = heading?.name.nonEmpty ?? Address(url)?.host else { return nil }
        var item = Item(title: title, content: .station(Station(url: url)), tags: (heading?.tags ?? []) + group)
        item.picture.url = heading?.logo
        return item
    }

    /// The entries of an HLS playlist are the parts of one stream, and they go stale within seconds.
    private static func hlsStream(from source: Source, line: Int) -> Parsed {
        guard case .web(let address) = source.location, let item = station(at: address) else {
            let message =
                "This is an HLS playlist: the parts of one stream, not a list of stations. "
                + "Import the web address that it came from instead."
            return Parsed(problem: Problem(source: source.name, line: line, message: message))
        }
        var parsed = Parsed()
        parsed.drafts = [Draft(item, line: 1)]
        return parsed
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

    /// `Undefined` is what list generators write for no group.
    static func tags(in groups: String) -> [String] {
        groups.lowercased().fields(separatedBy: ";").filter { $0 != "undefined" }
    }

    private mutating func set(_ key: Bytes, to value: Bytes) {
        if key.begins(with: "group-title=") { tags = Self.tags(in: value.string) }
        if key.begins(with: "tvg-name=") { name = value.string }
        if key.begins(with: "tvg-logo=") && Address.isWeb(value.string) { logo = value.string }
    }
}
