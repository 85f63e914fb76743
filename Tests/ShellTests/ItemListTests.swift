import Support
import TestSupport
import Testing

/// Three books, and a station with the id 4.
private func stocked() throws -> ShelfProgram {
    let shelf = try ShelfProgram()
    let table = "title,author,tags\nSalt,Ana Vell,hip hop\nSalt Roads,Bo Tarn,jazz\nWool -x,Bo Tarn,blues\n"
    try shelf.json("import", shelf.scratch.write("books.csv", table).text)
    try shelf.json("add", "station", "--title", "Night", "--url", "https://radio.example/night")
    return shelf
}

extension ShelfProgram {
    fileprivate func members(_ name: String) throws -> [Int] {
        try json("list", name)["items"].list.compactMap { $0["id"].int }
    }

    fileprivate func exported(_ query: String...) throws -> String {
        let file: String = scratch["\(String.randomHex(bytes: 4)).json"].text
        try json(["export", "--format", "json", "--output", file] + query)
        return file
    }
}

@Test func aListKeepsItsOrderAndEachChangeIsOneStep() throws {
    let shelf = try stocked()
    let changes: [(words: [String], members: [Int])] = [
        (["list", "add", "Trip", "4", "2"], [4, 2]), (["list", "add", "trip", "3", "4"], [4, 2, 3]),
        (["list", "move", "trip", "wool", "1"], [3, 4, 2]), (["remove", "4"], [3, 2]),
        (["list", "remove", "trip", "salt"], [3]),
    ]
    for (words, members) in changes {
        try shelf.json(words)
        #expect(try shelf.members("TRIP") == members)
    }
    try shelf.json("list", "delete", "trip")
    for (_, members) in changes.reversed() {
        try shelf.json("undo")
        #expect(try shelf.members("trip") == members)
    }
    #expect(try shelf.json("lists").text == #"{"lists":[{"name":"Trip","count":2,"query":null}]}"#)
}

@Test func aWrongChangeToAListIsRefusedAndChangesNothing() throws {
    let shelf = try stocked()
    try shelf.json("list", "add", "trip", "1", "2")
    try shelf.json("list", "save", "jazz", "tag:jazz")
    try shelf.json("list", "save", "more", "list:jazz")
    let before = try shelf.json("undo", "--list")
    for (line, message) in [
        ("move trip 1 3", "from 1 to 2"), ("move trip 1 0", "from 1 to 2"), ("move trip 1 top", "whole number"),
        ("move trip 3 1", "not in the list"), ("remove trip wool", "no item in the list"), ("add new 99", "99"),
        ("add jazz 1", "follows the query"), ("remove jazz 2", "follows the query"), ("add trip", "ITEMS"),
        ("move jazz 2 1", "follows the query"), ("save trip tag:jazz", "that you chose"), ("save new", "a query"),
        ("save jazz list:more", "itself"), ("delete trap", "Did you mean “trip”?"), ("add", "NAME ITEMS"),
        ("ad trip 3", "`list add`"),
    ] {
        let result = try shelf.run(["list"] + ShellWords.split(line))
        #expect(result.status != 0 && result.errors.contains(message), "\(line): \(result.errors)")
    }
    #expect(try shelf.json("undo", "--list") == before)
}

@Test func aListMayBeCalledLikeACommand() throws {
    let shelf = try stocked()
    try shelf.json("list", "add", "add", "3")
    try shelf.json("list", "add", "delete", "1")
    #expect(try shelf.members("add") == [3] && shelf.members("delete") == [1])
    try shelf.json("list", "delete", "delete")
    #expect(try shelf.json("lists")["lists"].each("name") == ["add"])
}

@Test func aSavedQueryMeansWhatWasTyped() throws {
    let shelf = try stocked()
    #expect(try shelf.json("list", "save", "a", "tag:hip hop")["query"].string == #"tag:"hip hop""#)
    try shelf.json("list", "save", "b", "salt roads", "-don't", #"-"a \ b"#)
    try shelf.json("list", "save", "c", "--", "-x")
    #expect(try shelf.members("a") == [1] && shelf.members("b") == [2] && shelf.members("c") == [3])
    try shelf.json("tag", "4", "--add", "hip hop")
    #expect(try shelf.members("a") == [1, 4])
}

@Test func listsFollowTheirItemsThroughAnExport() throws {
    let shelf = try stocked()
    try shelf.json("list", "add", "trip", "4", "1")
    try shelf.json("list", "save", "some", "id:2,3")
    try shelf.json("list", "save", "jazz", "tag:jazz")
    let file = try shelf.exported()
    let other = try ShelfProgram()
    try other.json("add", "book", "--title", "Own")
    try other.json("list", "add", "trip", "1")
    try other.json("list", "add", "jazz", "1")
    #expect(try other.run("import", file).errors.contains("The list “jazz” was left out"))
    try other.json("import", file)
    #expect(try other.json("list", "trip")["items"].each("title") == ["Own", "Night", "Salt"])
    #expect(try other.json("list", "some")["items"].each("title") == ["Salt Roads", "Wool -x"])
    try other.json("undo")
    #expect(try other.json("lists")["lists"].each("name") == ["jazz", "trip"] && other.members("trip") == [1])

    let part = try JSON(parsing: Path(shelf.exported("kind:station")).contents())
    #expect(part["lists"].text == #"[{"name":"trip","query":null,"items":[4]}]"#)
    try shelf.json("list", "delete", "trip")
    try shelf.json("import", file)
    #expect(try shelf.members("trip") == [4, 1])
    #expect(try shelf.json("undo")["undone"].string?.hasPrefix("import") == true)
}

@Test func importingAnExportAgainAppliesOnlyWhatChangedInIt() throws {
    let shelf = try stocked()
    let other = try ShelfProgram()
    let file: String = shelf.scratch["again.json"].text
    func run(_ script: String, in library: ShelfProgram) throws { try #require(library.run(input: script).status == 0) }
    func carry(to path: String) throws -> String {
        try shelf.json("export", "--format", "json", "--output", path, "--force")
        return try other.run("import", path).output
    }
    try run("list add l 1 2\nlist add gone 3\nlist add calm 1 2\nlist save q tag:jazz\nlist save r id:1\n", in: shelf)
    #expect(try carry(to: file).contains("5 lists") && !carry(to: file + ".copy.json").contains("list"))
    try other.json("undo")
    #expect(try carry(to: file).contains("5 lists"))
    let ids: [Int] = try other.members("l") + other.members("gone")
    try run("list remove l \(ids[1])\nlist delete gone\nlist delete r\n", in: other)
    #expect(try !carry(to: file).contains("list") && !carry(to: file + ".moved.json").contains("list"))
    #expect(try other.json("lists")["lists"].each("name") == ["calm", "l", "q"] && other.members("l") == [ids[0]])

    try run("list add l 3\nlist remove l 1\nlist move calm 2 1\nlist save q tag:blues\n", in: shelf)
    #expect(try carry(to: file).contains("3 lists"))
    #expect(try other.members("l") == [ids[2]] && other.members("calm") == [ids[1], ids[0]])
    #expect(try other.json("list", "q")["query"] == "tag:blues")
    try other.json("undo")
    #expect(try other.members("l") == [ids[0]] && carry(to: file).contains("3 lists"))

    try run("add book --title Own\nmerge Own \(ids[1])\n", in: other)
    #expect(try !carry(to: file).contains("list") && other.members("l") == [ids[2]])
}

@Test func aLongLabelHasItsValueOnTheNextLine() throws {
    let shelf = try ShelfProgram()
    try shelf.json("add", "book", "--title", "Salt")
    try shelf.json("edit", "1", "--set", "original_publisher=Quay", "--set", "year=1994")
    #expect(try shelf.run("show", "1").output.contains("\nOriginal publisher\n        Quay\nYear    1994\n"))
}

@Test func tabCompletesListsAndNames() throws {
    let shelf = try stocked()
    try shelf.json("list", "add", "Long Trip", "1")
    let terminal = try PseudoTerminal.shell(shelf)
    for (keys, result) in [
        ("list ad\tlo\two\t", "Added “Wool -x”"), ("list lo\t", "Long Trip (2)"), ("books author:tar\t", "Salt Roads"),
        ("rename au\tvel\tAna", "Renamed the author “Ana Vell”"),
    ] {
        try terminal.type(keys + "\r")
        #expect(try terminal.expect("\nshelf> ").contains(result), "\(keys)")
    }
}

@Test func aListIsExportedInItsOrder() throws {
    let shelf = try stocked()
    try shelf.json("add", "station", "--title", "Dawn", "--url", "https://radio.example/dawn")
    try shelf.json("list", "add", "trip", "5", "3", "4", "1")
    for (format, titles) in [("csv", ["Dawn", "Wool", "Night", "Salt"]), ("m3u", ["Dawn", "Night"])] {
        let file: Path = shelf.scratch["trip." + format]
        try shelf.json("export", "list:trip", "--format", format, "--output", file.text)
        let text: String = try file.contents()
        let places: [String.Index] = titles.compactMap { text.firstRange(of: $0)?.lowerBound }
        #expect(places.count == titles.count && places == places.sorted(), "\(text)")
    }
}

@Test func showNamesTheListsOfAnItem() throws {
    let shelf = try stocked()
    try shelf.json("list", "add", "Trip", "2", "4")
    try shelf.json("list", "save", "Next", "is:unread")
    try shelf.json("list", "save", "Blue", "tag:blues")
    #expect(try shelf.json("show", "2")["lists"] == ["Next", "Trip"] && shelf.json("show", "4")["lists"] == ["Trip"])
    #expect(try shelf.run("show", "3").output.contains("Lists   Blue, Next\n"))
}

@Test func aSavedSeriesIsInItsOwnOrder() throws {
    let shelf = try stocked()
    for (id, number) in [("1", "10"), ("2", "2"), ("3", "1")] {
        try shelf.json("edit", id, "--set", "series=Coasts", "--set", "series_index=" + number)
    }
    try shelf.json("list", "save", "coast", "series:coasts")
    try shelf.json("list", "save", "all", "kind:book")
    #expect(try shelf.members("coast") == [3, 2, 1] && shelf.members("all") == [1, 2, 3])
}
