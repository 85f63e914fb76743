import LibraryStore
import Model
import Support
import Testing

@Test func aLongChangeInTheBackgroundLetsTheUserGoFirst() throws {
    let shelf = try ScratchLibrary()
    let folder: LibraryFolder = shelf.library.folder
    var user: Errand<Int>?
    var attempts: Int = 0
    _ = try shelf.library.givingWay {
        try shelf.library.takeIn(as: "rescan", by: .watchedFolder) { transaction in
            attempts += 1
            try transaction.keep(Draft(.book("Watched")), from: "folder")
            guard user == nil else { return }
            user = try Errand { try Library(folder).add(.book("Mine")).id }
            // Only the waiting writer ends this.
            try Cancellation.sleep(seconds: 60)
        }
    }
    #expect(try attempts == 2 && user?.finish() == 1 && shelf.titles() == ["Mine", "Watched"])
    #expect(try shelf.library.isWordIndexSound())
}
