import Documents
import LibraryStore
import Model
import Support
import TestSupport
import Testing

@testable import Importing

@Test(arguments: [1, 100])
func aFileThatChangesWhileItIsReadIsReadAgain(changeCount: Int) throws {
    let shelf = try ShelfProgram()
    let path = try shelf.writePDF("a.pdf", title: "First", pages: ["one"])
    let inspector = FileInspector(
        library: try Library(LibraryFolder(shelf.library)), pool: DocumentPool(executable: Project.executable))
    var changes = 0
    // Progress is reported between the reading of a file's facts and its hashing.
    let findings = try inspector.examine([path]) { _ in
        guard changes < changeCount else { return }
        changes += 1
        try? path.writeAtomically(TestPDF(title: "Later", pages: Array(repeating: "two", count: changes + 1)).bytes)
    }
    guard changeCount == 1 else { return #expect((try? findings[path]?.get()) == nil && inspector.stamps.isEmpty) }
    let finding = try #require(try findings[path]?.get())
    #expect(try finding.title == "Later" && finding.file.pageCount == 2 && finding.file.hash == Digest.of(file: path))
}
