import Model
import Testing

@Test func favouritesComeFirstAndABookStandsUnderEveryTag() throws {
    let shelf = try ScratchLibrary()
    let pro = try shelf.book("Pro Git", tags: ["version control", "Git", "git ", "GIT,,"])
    try shelf.book("A Byte of Git", tags: ["git", "Favourites"])
    try shelf.book("Loose Leaves")
    _ = try shelf.library.setFavourite(true, [pro])
    let listing = Listing([.book], by: .tag)
    #expect(
        try shelf.outline(listing) == [
            "Favourites: Pro Git", "Favourites: A Byte of Git", "Git: A Byte of Git, Pro Git",
            "version control: Pro Git",
            "Untagged: Loose Leaves",
        ])
    #expect(try shelf.library.sections(of: listing).map(\.style) == [.favourites, .tag, .tag, .tag, .untagged])
}

@Test func everyTitleFindsItsSection() throws {
    let shelf = try ScratchLibrary()
    let titles = [
        "Éxito", "exit", "Ñu", "Øya", "Łódź", "¿Dónde?", "'Round Ten", "(Un)tied", "…And On", "The Wall", "A Day",
        "An Echo", "Theatre", "The", "Part 10", "Part 2", "99 Kites", "!!!", "Кино", "夜曲",
    ]
    for title in titles { try shelf.song(title) }
    #expect(
        try shelf.outline(Listing([.song], by: .title)) == [
            "A: …And On", "D: A Day, ¿Dónde?", "E: An Echo, exit, Éxito", "L: Łódź", "N: Ñu", "O: Øya",
            "P: Part 2, Part 10",
            "R: 'Round Ten", "T: The, Theatre", "U: (Un)tied", "W: The Wall", "Han: 夜曲", "К: Кино", "#: !!!, 99 Kites",
        ])
}

@Test func artistsAreNeverSplitAndLastOnlyWhileTheyHaveSongs() throws {
    let shelf = try ScratchLibrary()
    for artist in ["Vell & Tarn", "AC/DC", "Earth, Salt & Tin", "paper lanterns"] { try shelf.song("One", by: artist) }
    let last = try shelf.song("Two", by: "Paper Lanterns")
    #expect(
        try shelf.library.labels(.artist).map(\.name) == [
            "AC/DC", "Earth, Salt & Tin", "paper lanterns", "Vell & Tarn",
        ])
    _ = try shelf.library.edit(last) { $0.creators = ["Paper Lanterns"] }
    _ = try shelf.library.edit(1) { $0.creators = ["AC/DC"] }
    _ = try shelf.library.remove([3])
    #expect(
        try shelf.library.labels(.artist) == [
            LabelCount(name: "AC/DC", count: 2), LabelCount(name: "Paper Lanterns", count: 2),
        ])
}

@Test func aLargeLibraryIsGroupedLikeASmallOne() throws {
    let shelf = try ScratchLibrary()
    try shelf.take((1...4100).map { Draft(.book("Book \($0)", tags: ["t\($0 % 3)", $0 <= 10 ? "few" : "t9"])) })
    let all = try shelf.library.sections(of: Listing([.book], by: .tag))
    #expect(all.map(\.title) == ["few", "t0", "t1", "t2", "t9"])
    #expect(all[1].ids == Array(stride(from: 3, through: 4100, by: 3)))
    let few = try shelf.library.sections(of: Listing([.book], matching: Query("tag:few"), by: .tag))
    #expect(few.map(\.ids) == all.dropLast().map { $0.ids.filter { $0 <= 10 } })
}
