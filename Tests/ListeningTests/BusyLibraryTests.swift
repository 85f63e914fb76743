import Support
import TestSupport
import Testing

/// `sqlite3`, holding the library's write lock until this is dropped.
private final class Writer {
    private let process: ChildProcess
    private let input: Descriptor

    init(_ shelf: ShelfProgram) throws {
        let (theirs, ours) = try Descriptor.socketPair()
        process = try ChildProcess(
            Environment.program(named: "sqlite3") ?? Path("sqlite3"), [shelf.library.appending("library.sqlite").text],
            descriptors: [0: theirs, 1: theirs])
        theirs.close()
        input = ours
        try ours.write(".timeout 60000\nBEGIN IMMEDIATE;\nSELECT 1;\n")
        _ = try ours.read()
    }

    func finish() { process.stop() }
}

@Test func volumeAndQuitDoNotWaitForAWriterAndNothingIsLost() throws {
    let icecast = try Icecast()
    let shelf = try ShelfProgram()
    try shelf.json("add", "station", "--title", "Gull FM", "--url", icecast.url)
    let terminal = try PseudoTerminal.shell(shelf)
    try terminal.run("play gull")
    try shelf.waitForState("playing")
    let writer = try Writer(shelf)
    for volume in 30...41 { #expect(try terminal.run("volume \(volume)").contains("Volume \(volume)")) }
    for title in ["Ebb", "Flood"] {
        try icecast.announce("Ana - \(title)")
        try terminal.expect("Ana – \(title)")
    }
    try terminal.type("quit\r")
    #expect(terminal.finish() == .exited(0))
    #expect(try shelf.json("volume", "+1")["volume"].int == 42 && shelf.json("heard")["heard"].list.isEmpty)
    writer.finish()
    #expect(try shelf.json("heard")["heard"].each("title") == ["Flood", "Ebb"])
    #expect(try shelf.library.appending("pending").children().isEmpty && shelf.json("volume")["volume"].int == 42)
}

@Test func aSongThatCannotBeKeptIsReported() throws {
    let icecast = try Icecast()
    let shelf = try ShelfProgram()
    try shelf.json("add", "station", "--title", "Gull FM", "--url", icecast.url)
    try shelf.scratch.write("library/pending", "in the way")
    let terminal = try PseudoTerminal(shelf, ["play", "gull"])
    try shelf.waitForState("playing")
    let writer = try Writer(shelf)
    defer { withExtendedLifetime(writer) {} }
    try icecast.announce("Ana - Ebb")
    try terminal.expect("to `heard`: not a directory")
}

@Test func aPostponedChangeThatIsDamagedIsReportedOnce() throws {
    let shelf = try ShelfProgram()
    try shelf.json("volume", "20")
    try shelf.scratch.write("library/pending/1-0.json", "")
    #expect(try shelf.run("volume").errors.contains("could not be read"))
    let again = try shelf.run("volume")
    #expect(again.output == "Volume 20\n" && again.errors.isEmpty)
}

@Test func songsOfOneSecondAreAllKeptInOrder() throws {
    let shelf = try ShelfProgram()
    for (number, title) in [(9, "Ebb"), (10, "Flood"), (11, "Ebb")] {
        let song: JSON = ["title": JSON(title), "station": "Gull FM", "seconds": JSON(1_000_000)]
        try shelf.scratch.write("library/pending/\(number)-0.json", song.text)
    }
    #expect(try shelf.json("heard")["heard"].each("title") == ["Ebb", "Flood", "Ebb"])
}
