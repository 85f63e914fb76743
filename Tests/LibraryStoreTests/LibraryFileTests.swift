import Database
import LibraryStore
import Model
import Support
import TestSupport
import Testing

private let subject = Connection.Subject("the test's file", ifDamaged: "")

@Test func anUpgradeKeepsEveryItemAndMakesABackupFirst() throws {
    let shelf = try ScratchLibrary()
    try shelf.book("千と千尋の神隠し")
    let later = Schema.migrations + [Migration("ALTER TABLE item ADD COLUMN rating INTEGER")]
    let upgraded = try Library(shelf.library.folder, migrations: later)
    #expect(try upgraded.item(1)?.title == "千と千尋の神隠し")
    #expect(try upgraded.steps().isEmpty)
    let backup = try #require(upgraded.folder.backups.children().first { $0.name.hasPrefix("before-upgrade") })
    #expect(
        try Connection(backup, access: .readOnly, subject: subject).int("PRAGMA user_version")
            == Schema.migrations.count)
}

@Test func aFailedUpgradeChangesNothing() throws {
    let shelf = try ScratchLibrary()
    try shelf.book("Dune")
    let broken = Schema.migrations + [Migration("UPDATE item SET title = 'lost'; SELECT * FROM nowhere")]
    #expect(failure { try Library(shelf.library.folder, migrations: broken) } != nil)
    #expect(try Library(shelf.library.folder).item(1)?.title == "Dune")
}

@Test(arguments: [
    ("CREATE TABLE notes (text)", "another program"),
    ("PRAGMA application_id = 0x53484C46; PRAGMA user_version = 99", "a newer Shelf"),
])
func aForeignOrNewerFileIsRefusedUntouched(script: String, reason: String) throws {
    let scratch = try Scratch()
    let folder = LibraryFolder(scratch.path)
    try Connection(folder.catalogue, access: .create, subject: subject).execute(script: script)
    let before = try Digest.of(file: folder.catalogue)
    #expect(#expect(throws: Failure.self) { try Library(folder) }?.reason.contains(reason) == true)
    #expect(try Digest.of(file: folder.catalogue) == before)
    #expect(try scratch.path.children() == [folder.catalogue])
}

@Test func keysAreRebuiltWhenTheCollatorChanges() throws {
    let shelf = try ScratchLibrary()
    for title in ["Bees", "Ash"] { try shelf.book(title) }
    try Connection(shelf.library.folder.catalogue, access: .create, subject: subject).execute(
        script: "UPDATE item SET sort_key = x'00'; UPDATE state SET value = 'old' WHERE key = 'key-version'")
    #expect(try Library(shelf.library.folder).ids(matching: Query()) == [2, 1])
}
