import Formats
import Model
import Testing

/// What is left out of an entry at a limit is told, and an entry just within the limit gets no such notice.
@Suite struct CutEntryTests {
    private func isTold(_ words: String, by parsed: Parsed) -> Bool { parsed.notices.contains { $0.contains(words) } }

    @Test(arguments: [0, 1])
    func attachedFilesAndFurtherKeys(excess: Int) throws {
        let files: String = (1...100 + excess).map { "paper\($0).pdf;" }.joined()
        let keys: String = (1...100 + excess).map { "k\($0)" }.joined(separator: ",")
        let parsed = try Format.bibtex.read("@book{a, title={Tides}, file={\(files)}, ids={\(keys)}}")
        #expect(isTold("attached files past the first 100", by: parsed) == (excess > 0))
        #expect(isTold("further keys past the first 100", by: parsed) == (excess > 0))
    }

    @Test(arguments: [0, 1])
    func inheritance(excess: Int) throws {
        let links: String = (1..<8 + excess).map { "@xdata{x\($0), xdata={x\($0 + 1)}}\n" }.joined()
        let parsed = try Format.bibtex.read(
            "@book{a, title={Tides}, xdata={x1}}\n\(links)@xdata{x\(8 + excess), publisher={Far Press}}")
        #expect(isTold("more than 8 others", by: parsed) == (excess > 0))
        #expect(parsed.drafts.map { $0.item.details["publisher"] } == [excess > 0 ? nil : "Far Press"])
    }

    @Test(arguments: [0, 1])
    func mirrors(excess: Int) throws {
        let mirrors: String =
            (1...1000 + excess).map { "http://mirror.example/\($0)\n" }.joined() + "http://mirror.example/1"
        let parsed = try Format.table.read("title,url,mirrors\nNight,http://radio.example/,\"\(mirrors)\"\n")
        #expect(isTold("mirrors past the first 1,000", by: parsed) == (excess > 0))
    }

    @Test func aWorkWithTooManyFieldsIsNotCalledSomethingElse() throws {
        let fields: String = (1...1000).map { #","f\#($0)":"a""# }.joined()
        let parsed = try Format.csl.read(#"[{"title":"Tides"\#(fields)}]"#)
        #expect(parsed.problems.map(\.message) == ["This entry has more than 1,000 fields, the limit. Remove some."])
    }
}
