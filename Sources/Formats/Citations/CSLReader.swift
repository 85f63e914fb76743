import Model
import Support
import TextTools

/// CSL JSON: an array of works, or one work.
enum CSLReader: TextFormatReader {
    static let limit: SizeLimit = .list

    /// A book feed is an array of objects with titles too, so this needs something that only CSL has.
    static func recognises(_ start: FileStart) -> Bool {
        guard let text = start.text, text.first?.equals("[") == true || text.first?.equals("{") == true else {
            return false
        }
        let keys: Set<String> = JSONTopLevel(text).keys
        let feedFields: Set<String> = keys.filter { $0 != "author" && $0 != "title" && FeedEntry.Field(key: $0) != nil }
        guard feedFields.isEmpty, keys.contains("type") || keys.isSuperset(of: ["id", "title"]) else { return false }
        let bare: [UInt8] = text.filter { !$0.isSpace }
        func has(_ signs: String...) -> Bool { signs.contains { bare.contains($0.utf8) } }
        if keys.contains("issued") && has(#""date-parts":"#, #""issued":{"raw":"#, #""issued":{"literal":"#) {
            return true
        }
        if !keys.isDisjoint(with: ["author", "editor"]) && has(#"or":[{"#) && has(#""family":"#, #""literal":"#) {
            return true
        }
        guard keys.isSuperset(of: ["id", "type"]), !has(#""author":""#, #""author":[""#) else { return false }
        return !keys.isDisjoint(with: ["citation-key", "container-title", "publisher-place"])
            || has(#""type":"article-"#, #""type":"paper-conference""#)
    }

    static func claimsName(of start: FileStart) -> Bool { start.name.fileExtension == "csljson" }

    static func read(text: Bytes, from source: Source, options: ParsingOptions) throws(Failure) -> Parsed {
        let text: Bytes = try JSONList.prepared(text, from: source)
        var bibliography: Bibliography = Bibliography(Collector(source))
        let root: JSON
        do { root = try JSON(parsing: text) } catch {
            if error.isPastLimit {
                throw Failure(
                    .limit, "read \(source.name)", because: error.reason, remedy: "Check that it is the right one.")
            }
            try salvage(text, after: error, into: &bibliography)
            return bibliography.finish()
        }
        let works: [JSON] = root.array ?? [root]
        for (work, line) in zip(works, JSONList.lines(of: works, in: text)) {
            try add(work, at: line, to: &bibliography)
        }
        return bibliography.finish()
    }

    private static func add(_ work: JSON, at line: Int, to bibliography: inout Bibliography) throws(Failure) {
        guard let members = work.members else {
            return try bibliography.collector.report(
                #"This entry is not a work. Write it as an object: {"title": "…"}."#, at: line)
        }
        guard members.count <= ListLimit.columns else {
            return try bibliography.collector.report(
                "This entry has more than \(ListLimit.columns.grouped) fields, the limit. Remove some.", at: line)
        }
        var fields: CSLFields = CSLFields(members)
        let entry: Bibliography.Entry = fields.read()
        for name in fields.omitted { bibliography.collector.omissions.add(name, at: line) }
        try bibliography.add(entry, at: line)
    }

    /// Reads each work by itself. They begin on the lines that are indented as the first one is.
    private static func salvage(_ text: Bytes, after fault: JSON.SyntaxError, into bibliography: inout Bibliography)
        throws(Failure)
    {
        var starts: [(offset: Int, line: Int)] = []
        var indent: Int?
        var rest: Bytes = text
        var number: Int = 0
        while let line = rest.takeLine() {
            number += 1
            let lead: Bytes = line.prefix { $0.isSpace || $0.equals("[") || $0.equals(",") }
            guard line[lead.endIndex...].first?.equals("{") == true else { continue }
            if starts.isEmpty || lead.count == indent ?? lead.count { starts.append((lead.endIndex, number)) }
            // The first may share its line with the array's bracket.
            if indent == nil && !lead.contains(UInt8(ascii: "[")) { indent = lead.count }
        }
        var isReported: Bool = false
        for (start, end) in zip(starts, starts.dropFirst().map(\.offset) + [text.endIndex]) {
            let piece: Bytes = text[start.offset..<end]
            let close: Int = piece.lastIndex { !$0.isSpace && !$0.equals(",") && !$0.equals("]") } ?? piece.startIndex
            let work: JSON
            do { work = try JSON(parsing: piece[...close]) } catch {
                isReported = true
                try bibliography.collector.report(
                    "This entry cannot be read, since at line \(start.line + error.line - 1) \(error.reason). Correct it.",
                    at: start.line)
                continue
            }
            try add(work, at: start.line, to: &bibliography)
        }
        if !isReported {
            try bibliography.collector.report(
                "\(fault.reason.capitalizingFirst). Correct it, or export it again.", at: fault.line)
        }
    }
}
