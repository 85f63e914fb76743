import Documents
import Model
import Search
import Support
import TestSupport
import Testing

@Suite struct LostPageTests {
    private func book(hangingOn page: Int) -> [UInt8] {
        let pages = (1...20).map { $0 == page ? "/Endless Do" : "BT /F 12 Tf 72 700 Td (leaf \($0)) Tj ET" }
        return RawPDF(pages: pages, information: "/Title (Leaves)").bytes
    }

    @Test func aPageThatHangsIsTheOnlyOneMissing() throws {
        let shelf = try IndexedLibrary()
        try shelf.shelf.json("import", shelf.shelf.scratch.write("a.pdf", bytes: book(hangingOn: 7)).text, "--no-index")
        let report = try shelf.index(with: DocumentPool(executable: Project.executable, timeLimit: 5, workerCount: 2))
        #expect(report.problems.count == 1 && report.problems.first?.message.contains("only page 7 is missing") == true)
        #expect(try Set(shelf.results(["leaf"]).hits.compactMap(\.page)) == Set(1...20).subtracting([7]))
        #expect(try shelf.shelf.json("index")["pages"].int == 0)
    }

    @Test func aFirstPageThatHangsDoesNotKeepTheBookOut() throws {
        let scratch = try Scratch()
        var titles: [String] = []
        try DocumentPool(executable: Project.executable, timeLimit: 5)
            .examine([scratch.write("a.pdf", bytes: book(hangingOn: 1))]) { titles.append(try $1.get().title) }
        #expect(titles == ["Leaves"])
    }
}
