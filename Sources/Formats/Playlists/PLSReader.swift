import Model
import Support
import TextTools

/// PLS station lists: `File1=` and `Title1=`, paired by number.
enum PLSReader: TextFormatReader {
    static let limit: SizeLimit = .list

    private struct Setting {
        let isFile: Bool
        let number: Int
        let value: Bytes

        init?(_ line: Bytes) {
            isFile = line.begins(with: "file")
            guard isFile || line.begins(with: "title"), let sign = line.firstIndex(where: { $0.equals("=") }),
                case let digits = line[..<sign].dropFirst(isFile ? 4 : 5).trimmed,
                let number = digits.isEmpty ? 0 : Int(digits.prefix(20).string)
            else { return nil }
            self.number = number
            let text = line[(sign + 1)...].trimmed
            let inside = text.dropFirst().dropLast()
            let isQuoted =
                text.count > 1 && text.first == text.last && (text.begins(with: "\"") || text.begins(with: "'"))
            value = isQuoted && !inside.contains { $0 == text.first } ? inside.trimmed : text
        }
    }

    static func recognises(_ start: FileStart) -> Bool {
        let lines = start.firstLines.filter { !$0.begins(with: "#") && !$0.begins(with: ";") }
        guard let first = lines.first else { return false }
        let files = lines.compactMap(Setting.init).filter(\.isFile)
        if first.begins(with: "[playlist]") { return !files.isEmpty || lines.count > 40 }
        return Setting(first) != nil && files.contains { Address.isStream($0.value.string) }
    }

    static func claimsName(of start: FileStart) -> Bool { start.name.fileExtension == "pls" }

    static func read(text: Bytes, from source: Source, options: ParsingOptions) throws(Failure) -> Parsed {
        var rest = text
        var collector = Collector(source)
        var entries: [Int: StationEntry] = [:]
        var earlier: [StationEntry] = []
        func endList() {
            earlier += entries.sorted { $0.key < $1.key }.map(\.value)
            entries = [:]
        }
        var number = 0
        while let line = rest.takeLine()?.trimmed {
            number += 1
            if line.isEmpty { continue }
            try SizeLimit.line.check(line.count, reading: "line \(number) of \(source.name)")
            // Lists that were joined each count from 1.
            if line.begins(with: "[playlist]") && !entries.isEmpty { endList() }
            guard let setting = Setting(line) else {
                if isAddress(line) {
                    try collector.report(
                        "This address has no key. Put File and a number before it: File1=…", at: number)
                } else if !["#", ";", "[playlist]", "length", "numberofentries", "version"].contains(
                    where: line.begins(with:))
                {
                    collector.omissions.add("what is neither File nor Title", at: number)
                }
                continue
            }
            if setting.value.isEmpty { continue }
            var entry = entries[setting.number] ?? StationEntry(line: number)
            if setting.isFile ? !entry.addresses.isEmpty : !entry.name.isEmpty {
                try collector.report("The number \(setting.number) is used twice. Give each entry its own.", at: number)
            } else if setting.isFile {
                entry.addresses = [setting.value.string]
                entry.line = number
            } else {
                entry.name = setting.value.string
            }
            entries[setting.number] = entry
            try ListLimit.check(earlier.count + entries.count, "entries", atMost: ListLimit.entries, in: source)
        }
        endList()
        let stations: [StationEntry] = withMirrorsJoined(earlier)
        if stations.count < earlier.count {
            let count: Int = earlier.count - stations.count + 1
            collector.notice(
                source.notice("took its \(count.grouped) addresses for one station's, since their titles agree."))
        }
        for entry in stations { try collector.add(entry) }
        return collector.finish(listing: "stations")
    }

    /// A broadcaster's own list names one stream several times, as `Night (#1)` and `Night (#2)`.
    private static func withMirrorsJoined(_ entries: [StationEntry]) -> [StationEntry] {
        let streams = entries.filter(isStream)
        guard streams.count > 1, var station = streams.first, let shared = essence(of: station.name).nonEmpty,
            streams.allSatisfy({ essence(of: $0.name) == shared })
        else { return entries }
        if streams.contains(where: { $0.name != station.name }) { station.name = withoutBrackets(station.name) }
        station.addresses = streams.flatMap(\.addresses)
        return [station] + entries.filter { !isStream($0) }
    }

    private static func isAddress(_ line: Bytes) -> Bool {
        line.first?.isLetter == true && Address.isStream(line.string)
    }

    private static func isStream(_ entry: StationEntry) -> Bool { entry.addresses.contains(where: Address.isStream) }

    private static func essence(of name: String) -> String {
        withoutBrackets(name).folded.filter { $0.isLetter || $0.isNumber }
    }

    private static func withoutBrackets(_ name: String) -> String {
        var kept: Bytes = []
        var openings: [Int] = []
        for byte in name.utf8 {
            if byte.equals("(") || byte.equals("[") { openings.append(kept.endIndex) }
            if byte.equals(")") || byte.equals("]"), let start = openings.popLast() {
                kept.removeSubrange(start...)
                if kept.last?.isSpace == true { kept.removeLast() }
            } else {
                kept.append(byte)
            }
        }
        return kept.trimmed.string
    }
}
