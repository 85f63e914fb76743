import Model
import ShelfApp
import Support
import TestSupport
import Testing

/// A session with no front end.
private final class ScratchSession {
    let scratch: Scratch
    let session: Session

    init(books titles: [String] = []) throws {
        scratch = try Scratch()
        session = Session(folder: LibraryFolder(scratch["library"]), sharesRows: false)
        for title in titles {
            var fields = ItemFields()
            fields.title = title
            _ = try session.editing.add(.book, fields)
        }
    }

    func feed(_ titles: [String]) throws -> ImportRequest {
        let entries = JSON.array(titles.map { ["title": JSON($0)] })
        return ImportRequest(sources: [try scratch.write("feed.json", entries.text).text])
    }
}

private func selection(_ text: String) -> Selection { Selection([Query.Argument(text)], to: "pick") }

@Suite struct SessionTests {
    @Test func aQuestionChangesNothingAndIsAnsweredByCallingAgain() throws {
        let scratch = try ScratchSession(books: ["Tide Tables", "Tide Mills", "Bees"])
        let (session, operation) = (scratch.session, Operation())
        try session.run(operation) {
            let question = #expect(throws: Question.self) { try session.editing.remove(selection("tide")) }
            guard case .whetherAll(let ambiguity) = question else { throw Misuse("another question") }
            #expect(
                ambiguity.listed.map(\.title) == ["Tide Mills", "Tide Tables"] && ambiguity.failure.kind == .ambiguous)
            #expect(try session.catalogue.holdings().map(\.count) == [3])
            operation.answer(ambiguity, with: [1])
            #expect(try session.editing.remove(selection("tide")).map(\.title) == ["Tide Tables"])
        }
        // An answer lasts for its operation only.
        #expect(try session.catalogue.details(of: selection("tide")).item.title == "Tide Mills")
    }

    @Test func cancellingOneOperationLeavesAnotherAlone() throws {
        let (first, second) = (try ScratchSession(), try ScratchSession())
        let cancellation = Cancellation()
        var meanwhile: ImportResult?
        let stopped = Operation(cancellation: cancellation) { event in
            guard case .progress = event, !cancellation.isCancelled else { return }
            cancellation.cancel()
            meanwhile = try? second.session.run(Operation()) {
                try second.session.importing.importSources(second.feed(["Bees"]))
            }
        }
        let request = try first.feed((1...2000).map { "Book \($0)" })
        let failure = #expect(throws: Failure.self) {
            try first.session.run(stopped) { try first.session.importing.importSources(request) }
        }
        #expect(try failure?.kind == .cancelled && first.session.catalogue.holdings().isEmpty)
        #expect(meanwhile?.summary.addedCount == 1)
    }

    @Test func anImportSaysWhatItBringsBack() throws {
        let shelf = try ShelfProgram()
        let pdf = try shelf.importBook("Tide Tables", pages: ["cockles"])
        try shelf.json("remove", "1")
        try pdf.move(to: shelf.scratch["renamed.pdf"])
        #expect(try shelf.json("import", shelf.scratch["renamed.pdf"].text, "--dry-run")["removed_before"].int == 1)
        #expect(
            try shelf.run("import", shelf.scratch["renamed.pdf"].text).output.contains("You had removed it before"))
    }

    @Test func openingABookSavesNoPlaceAndReadingItDoes() throws {
        let shelf = try ShelfProgram()
        try shelf.importBook("Tide Tables", pages: ["one", "two", "three"])
        let session = Session(folder: LibraryFolder(shelf.library), sharesRows: false)
        let passage = try session.reading.openBook(PageRequest(selection("1"), pages: PageRange("1-3")))
        #expect(try session.catalogue.details(of: selection("1")).savedPage == nil)
        #expect(throws: Failure.self) {
            try session.reading.read(passage) { if $0.number == 2 { throw Failure.cancelled } }
        }
        #expect(try session.catalogue.details(of: selection("1")).savedPage == 2)
    }
}
