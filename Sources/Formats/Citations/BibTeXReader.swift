import Model
import Support
import TextTools

/// BibTeX and BibLaTeX.
enum BibTeXReader: TextFormatReader {
    static let limit: SizeLimit = .list

    private static let extensions: [String] = ["bib", "bibtex", "biblatex"]
    private static let longestChain: Int = 8
    /// What is true of a volume alone, and not of the parts that refer to it.
    private static let uninherited: Set<String> = [
        "title", "subtitle", "shorttitle", "titleaddon", "doi", "url", "urldate", "file", "pdf", "abstract", "keywords",
        "pages", "pagetotal", "ids", "crossref", "xdata", "shelf", "annote", "annotation", "comment",
    ]

    /// A README or a program may quote an entry, so a file of another name must begin with one.
    static func recognises(_ start: FileStart) -> Bool {
        guard let text = start.text, !["bak", "sav"].contains(start.name.fileExtension) else { return false }
        if claimsName(of: start) { return text.indices.contains { BibTeXScanner.type(atStartOf: text[$0...]) != nil } }
        guard let first = start.firstLines.first(where: { $0.first?.equals("%") == false }),
            let type = BibTeXScanner.type(atStartOf: text[first.startIndex...])
        else { return false }
        let isKnown: Bool = ReferenceKind.allCases.contains { $0.bibTeXTypes.contains(type) }
        return (isKnown || ["string", "preamble", "comment"].contains(type)) && text.contains { $0.equals("=") }
    }

    static func claimsName(of start: FileStart) -> Bool { extensions.contains(start.name.fileExtension) }

    static func read(text: Bytes, from source: Source, options: ParsingOptions) throws(Failure) -> Parsed {
        var collector: Collector = Collector(source)
        var scanner: BibTeXScanner = BibTeXScanner(text)
        var entries: [BibTeXScanner.Entry] = []
        var directories: [String] = []
        var fieldCount: Int = 0
        while let finding = scanner.next() {
            switch finding {
            case .entry(let entry):
                entries.append(entry)
                fieldCount += entry.fields.count
            case .comment(let body): directories += [directory(in: body)].compactMap(\.self)
            case .fault(let message, let line): try collector.report(message, at: line)
            }
            try Cancellation.check()
            try ListLimit.check(entries.count, "entries", atMost: ListLimit.entries, in: source)
            try ListLimit.check(fieldCount, "fields", atMost: ListLimit.values, in: source)
            try BibTeXScanner.expansionLimit.check(scanner.expandedSize, reading: source.name)
        }
        if collector.isEmpty && entries.isEmpty && text.starts(with: BibliographyWriter.bibTeXHeader.utf8) {
            collector.notice("\(source.name) lists no books.")
            return collector.parsed
        }
        collector.omissions = scanner.omissions
        var bibliography: Bibliography = Bibliography(collector, directories: directories)
        let places: [String: Int] = Dictionary(entries.indices.map { (entries[$0].key.lowercased(), $0) }) { first, _ in
            first
        }
        var expandedSize: Int = scanner.expandedSize
        for var entry in entries where !["xdata", "set", "control", "ieeetranbstctl"].contains(entry.type) {
            expandedSize += inherit(into: &entry, omissions: &bibliography.collector.omissions) {
                places[$0].map { entries[$0] }
            }
            try BibTeXScanner.expansionLimit.check(expandedSize, reading: source.name)
            var fields: BibTeXFields = BibTeXFields(entry, isFromCalibre: scanner.isFromCalibre)
            let read: Bibliography.Entry = fields.read()
            for name in fields.omitted { bibliography.collector.omissions.add(name, at: entry.line) }
            try bibliography.add(read, at: entry.line)
        }
        return bibliography.finish()
    }

    /// Fills in what the entries that it refers to say, and returns the size of that.
    private static func inherit(
        into entry: inout BibTeXScanner.Entry, omissions: inout Omissions, from find: (String) -> BibTeXScanner.Entry?
    ) -> Int {
        func parents(of entry: BibTeXScanner.Entry) -> [String] {
            ["xdata", "crossref"].flatMap {
                entry.fields[$0]?.prefix(2000).string.lowercased().fields(separatedBy: ",") ?? []
            }
        }
        var waiting: [String] = parents(of: entry)
        var seen: Set<String> = [entry.key.lowercased()]
        var size: Int = 0
        while !waiting.isEmpty && seen.count <= longestChain {
            let key: String = waiting.removeFirst()
            guard seen.insert(key).inserted else { continue }
            guard let parent = find(key) else {
                omissions.add("the cross-reference to \(key.quoted), which is not in the file", at: entry.line)
                continue
            }
            var offered: [String: Bytes] = parent.fields.filter {
                parent.type == "xdata" || !uninherited.contains($0.key)
            }
            let container: String = parent.type == "periodical" ? "journal" : "booktitle"
            if parent.type != "xdata" { offered[container] = offered[container] ?? parent.fields["title"] }
            // A part's own year must not give way to the volume's date.
            if entry.fields["year"] != nil { offered["date"] = nil }
            size += offered.reduce(0) { $0 + $1.value.count + 50 }
            entry.fields.merge(offered) { own, _ in own }
            waiting += parents(of: parent)
        }
        if !waiting.allSatisfy(seen.contains) {
            omissions.add("what an entry would inherit from more than \(longestChain) others", at: entry.line)
        }
        return size
    }

    /// Of `jabref-meta: fileDirectory:PATH;`, or of `fileDirectory-USER-HOST`.
    private static func directory(in comment: Bytes) -> String? {
        let lead: String = "jabref-meta: filedirectory"
        let text: Bytes = comment.trimmed
        guard text.count < 4096, text.begins(with: lead), text.dropFirst(lead.count).first?.isLetter == false else {
            return nil
        }
        let path: [UInt8] = text.dropFirst(lead.count).drop { !$0.equals(":") }.dropFirst().filter { !$0.isLineEnd }
        let name: String = Attachments.unescaped(path.dropLast(path.last?.equals(";") == true ? 1 : 0))
        return String(name.map { $0 == "\\" ? "/" : $0 }).nonEmpty
    }
}
