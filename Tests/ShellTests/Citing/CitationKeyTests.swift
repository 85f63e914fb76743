import Glibc
import LibraryTestSupport
import Support
import TestSupport
import Testing

extension ShelfProgram {
    func key(_ id: Int) throws -> String? { try json("cite", String(id))["citations"].each("key").first }

    @discardableResult
    func importBibTeX(_ text: String, as name: String = "a.bib") throws -> Result {
        try run("--json", "import", scratch.write(name, text).text)
    }

    @discardableResult
    fileprivate func addSalt(_ rest: String) throws -> Int {
        try required(json("add", "book", "--title", "Salt " + rest, "--author", "Ana Vell")["id"].int)
    }

    fileprivate func exported(as name: String) throws -> String {
        try json("export", "--output", scratch[name].text)
        return scratch[name].text
    }
}

@Test func aKeyOutlastsEditsUndoAndRemoval() throws {
    let shelf = try ShelfProgram()
    for rest in ["Roads", "Mines"] { try shelf.addSalt(rest) }
    #expect(try shelf.json("show", "2")["key"] == .null && [shelf.key(2), shelf.key(1)] == ["vellsalt", "vellsalt-2"])
    for command in ["undo", "redo", "edit 2 --title Tin --author Tarn", "remove 2", "undo", "undo", "redo"] {
        try shelf.json(command.split(separator: " ").map(String.init))
    }
    #expect(try shelf.key(2) == "vellsalt" && shelf.run("show", "VellSalt").output.contains("Citation key  vellsalt"))
    #expect(
        try shelf.titles("books", "key:VELLSALT") == ["Tin"] && shelf.titles("books", "-key:vellsalt") == ["Salt Roads"]
    )
    #expect(try shelf.run("cite", "vellsalt-2", "@vellsalt", "--format", "key").output == "vellsalt-2\nvellsalt\n")
    try shelf.json("remove", "2")
    #expect(try shelf.key(shelf.addSalt("Pans")) == "vellsalt-3")

    let other = try ShelfProgram()
    try other.json("import", shelf.exported(as: "all.json"))
    #expect(try other.everything() == shelf.everything())
    #expect(try other.key(1) == "vellsalt-2" && other.key(other.addSalt("Flats")) == "vellsalt-4")
}

@Test func theKeysOfMergedBooksLeadToTheOneThatStays() throws {
    let shelf = try ShelfProgram()
    for rest in ["Roads", "Mines"] { try shelf.addSalt(rest) }
    let earlier = try shelf.exported(as: "earlier.bib")
    try shelf.addSalt("Pans")
    try shelf.json("merge", "1", "2")
    #expect(
        try shelf.json("import", earlier).counts == [0, 0, 1]
            && shelf.titles("books", "key:vellsalt-2") == ["Salt Roads"])
    try shelf.json("merge", "3", "1")
    #expect(try shelf.key(3) == "vellsalt" && shelf.key(shelf.addSalt("Flats")) == "vellsalt-3")
    for name in ["all.json", "all.bib"] {
        let other = try ShelfProgram()
        try other.json("import", shelf.exported(as: name))
        #expect(try other.run("cite", "key:vellsalt-2", "--format", "key").output == "vellsalt\n")
    }
    for _ in 1...3 { try shelf.json("undo") }
    #expect(try [1, 2, 3].map(shelf.key) == ["vellsalt", "vellsalt-2", "vellsalt-4"])
}

@Test func aSplitLeavesTheKeyWithItsBook() throws {
    let shelf = try ShelfProgram()
    let pdf = try shelf.writePDF("a.pdf", pages: ["brine"])
    let epub = Project.sampleData.appending("books/the-lamp-at-skerrow.epub")
    try shelf.importBibTeX("@book{salt, title = {Salt}, author = {Ana Vell}, file = {\(pdf);\(epub)}}")
    try shelf.json("split", "1", "epub")
    #expect(try shelf.json("import", shelf.scratch["a.bib"].text).counts == [0, 0, 1])
    #expect(try [1, 2].map(shelf.key) == ["salt", "vellsalt"])
}

@Test func aRestoreKeepsTheKeysThatWereGivenSinceTheBackup() throws {
    let shelf = try ShelfProgram()
    for rest in ["Roads", "Mines"] { try shelf.addSalt(rest) }
    let backup = try shelf.backUp()
    try shelf.json("edit", "2", "--title", "Tin")
    #expect(try shelf.key(2) == "velltin" && shelf.key(shelf.addSalt("Pans")) == "vellsalt")
    try shelf.json("restore", backup.text)
    #expect(try [1, 2].map(shelf.key) == ["vellsalt-2", "velltin"])
}

@Test func aReadOnlyLibraryGivesKeysThatAgree() throws {
    let shelf = try ShelfProgram()
    for rest in ["Roads", "Mines"] { try shelf.addSalt(rest) }
    for file in try shelf.library.children() where !file.isFolder { chmod(file.text, 0o444) }
    chmod(shelf.library.text, 0o555)
    defer { chmod(shelf.library.text, 0o755) }
    let second = try shelf.runUnprivileged("cite", "2", "--format", "key")
    #expect(second.output == "vellsalt-2\n" && second.errors.contains("not kept"))
    let all = try shelf.runUnprivileged("export", "--output", shelf.scratch["a.bib"].text)
    #expect(
        try all.status == 0
            && shelf.scratch["a.bib"].contents().contains(
                "vellsalt-2,\n  author = {Vell, Ana},\n  title = {{{Salt Mines")
    )
}

@Test func anImportedKeyIsKeptUnlessItIsAnothers() throws {
    let shelf = try ShelfProgram()
    let salt = "@book{Vell99, title = {Salt}, author = {Ana Vell}}\n"
    try shelf.importBibTeX("@book{vell99, title = {A Slip}}", as: "slip.bib")
    try shelf.json("undo")
    let result = try shelf.importBibTeX(
        salt + "@book{VELL99, title = {Tin}, author = {Ana Vell}}\n@book{Mø€99, title = {Wool}}")
    #expect(try result.status == 0 && [2, 3, 4].map(shelf.key) == ["Vell99", "VELL99-2", "Mo99"])
    #expect(
        result.errors.contains("line 2: the key VELL99 is that of book 2") && result.errors.contains("becomes Mo99"))
    let again = try shelf.run("--json", "import", shelf.scratch["a.bib"].text)
    #expect(again.json.counts == [0, 0, 3] && !again.errors.contains("VELL99"))

    try shelf.json("remove", "2")
    #expect(try shelf.importBibTeX("@book{Vell99, title = {Flax}}", as: "b.bib").errors.contains("has been removed"))
    try shelf.importBibTeX(salt, as: "c.bib")
    #expect(try [5, 6].map(shelf.key) == ["Vell99-3", "Vell99"])
    #expect(
        try shelf.importBibTeX(salt.replacing("Vell99", with: "new"), as: "d.bib").errors.contains(
            "keeps its key Vell99"))
    #expect(try shelf.titles("books", "@new") == ["Salt"])
}

@Test func theReferencesOfAQueryAreByAuthorAndYearAndThoseOfIDsAsGiven() throws {
    let shelf = try ShelfProgram()
    try shelf.importBibTeX(
        """
        @book{a, title = {Ashes}, author = {Vell, Ana}, year = 2001}
        @book{b, title = {Brine}, author = {Vell, Ana}, year = 1999}
        @book{c, title = {Cockles}, author = {Élan, Bo}, year = 2010}
        """)
    #expect(try shelf.json("cite", "kind:book", "--all")["citations"].each("key") == ["c", "b", "a"])
    #expect(try shelf.json("cite", "1", "3", "2")["citations"].each("key") == ["a", "c", "b"])
}

@Test func anAuthorsOwnWorksComeBeforeJointOnesAndUndatedOnesLast() throws {
    let shelf = try ShelfProgram()
    try shelf.importBibTeX(
        """
        @book{namesake, title = {Ashes}, author = {Vell, Ana B.}, year = 1970}
        @book{joint, title = {Brine}, author = {Vell, Ana and Tarn, Bo}, year = 1980}
        @book{undated, title = {Cockles}, author = {Vell, Ana}}
        @book{edited, title = {Dunes}, editor = {Vell, Ana}, year = 2010}
        @book{own, title = {Ebb}, author = {Vell, Ana}, year = 1990}
        @book{anonymous, title = {The Flood}, year = 2020}
        """)
    let keys = try shelf.json("cite", "kind:book", "--all")["citations"].each("key")
    #expect(keys == ["anonymous", "own", "edited", "undated", "joint", "namesake"])
}
