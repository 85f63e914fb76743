import Documents
import Model
import Support
import TestSupport
import Testing
import TextTools

/// The right values are read from the table beside the files.
@Test(.enabled(if: Project.publicFiles != nil)) func everyPublicEPUBGivesItsKnownValues() throws {
    let folder = try #require(Project.publicFiles).appending("ebooks")
    let rows = try folder.appending("SOURCE.md").contents().split(separator: "\n").map { line in
        line.split(separator: "|").map { $0.trimmed.hasPrefix("(no") ? "" : $0.trimmed.filter { $0 != "`" } }
    }.filter { $0.count == 10 && $0[0].hasSuffix(".epub") }
    #expect(try rows.count == folder.children().count { $0.fileExtension == "epub" })
    let bench = try Bench()
    for row in rows {
        let source = DocumentSource(folder.appending(row[0]))
        let facts = try bench.reader.facts(of: source)
        let series = [facts.details["series"], facts.details["series_index"]].compactMap { $0 }.joined(separator: ", ")
        #expect([facts.title, facts.authors, facts.details["language"] ?? "", series] == Array(row[3...6]))
        let text = try bench.allPages(of: source).map(\.text.plain).joined(separator: " ").singleLine
        #expect(row[7].isEmpty ? text.isEmpty : text.contains(row[7]), "\(row[0])")
        #expect(
            try bench.reader.navigation(of: source).outline.count == Int(row[8].prefix(while: \.isNumber)), "\(row[0])")
        #expect(facts.notices.isEmpty && !facts.hasDRM, "\(row[0])")
    }
}
