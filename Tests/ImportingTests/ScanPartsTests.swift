import Importing
import LibraryStore
import Model
import Support
import TestSupport
import Testing

@Test func onlyFilesOfOneNameInOneFolderStayInOnePartOfAScan() throws {
    let shelf = try ShelfProgram()
    for name in ["a/book.epub", "a/book.pdf", "b/book.epub", "c/book.epub"] {
        try shelf.scratch.write("in/" + name, "words")
    }
    let scan = try FolderScan([WatchedFolder(path: shelf.scratch["in"])], of: Library(LibraryFolder(shelf.library)))
    #expect(scan.parts(ofAbout: 1).map(\.arrivals.count).sorted() == [1, 1, 2])
}
