import Documents
import Model
import Support
import Testing

@testable import Importing

@Suite struct TextHandoverTests {
    private func book(_ number: Int, size: Int = 1) -> WholeText.OfFile {
        let page = Page(number: 1, label: "1", text: PageText(stored: String(repeating: ":", count: size)))
        return (WholeText(pages: [page], navigation: Navigation()), ItemFile(path: Path("a.epub"), hash: "\(number)"))
    }

    @Test(arguments: [1, 100_000])
    func everyBookIsKeptOnceAndInOrder(size: Int) throws {
        var kept: [String?] = []
        let handover = TextHandover { kept += $0.map(\.file.hash) }
        for number in 1...300 { try handover.add(book(number, size: size)) }
        try handover.finish()
        #expect(kept == (1...300).map { "\($0)" })
    }

    @Test func booksThatArriveMeanwhileAreKeptTogether() throws {
        let (ours, theirs) = try Descriptor.socketPair()
        var counts: [Int] = []
        let handover = TextHandover { books in
            counts.append(books.count)
            guard counts.count == 1 else { return }
            try theirs.write([1])
            _ = try theirs.read()
        }
        try handover.add(book(1))
        _ = try ours.read()
        for number in 2...4 { try handover.add(book(number)) }
        try ours.write([1])
        try handover.finish()
        #expect(counts == [1, 3])
    }

    @Test func aFailureOfTheKeeperIsThrown() throws {
        let handover = TextHandover { _ in throw Failure.cancelled }
        try handover.add(book(1))
        #expect(throws: Failure.self) { try handover.finish() }
    }
}
