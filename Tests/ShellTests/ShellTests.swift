import Support
import TestSupport
import Testing
import TextTools

@testable import Shell

@Test func errorsAndControlCNeverEndTheShellAndControlDDoes() throws {
    let terminal = try PseudoTerminal.shell(ShelfProgram())
    #expect(try terminal.run("bokos").contains("Did you mean `books`?"))
    try terminal.type("add book --title Never")
    try terminal.expect("Never")
    try terminal.type("\u{03}")
    try terminal.expect("shelf> ")
    try terminal.type("add song\r")
    try terminal.expect("Title: ")
    try terminal.type("\u{03}")
    try terminal.expect("Cancelled.\nshelf> ")
    #expect(try terminal.run("books").contains("no books yet"))
    try terminal.type("\u{04}")
    #expect(terminal.finish() == .exited(0) && terminal.isInNormalMode)
}

@Test(arguments: [false, true])
func aPastedSongKeepsItsBlankLines(isBracketed: Bool) throws {
    let shelf = try ShelfProgram()
    let terminal = try PseudoTerminal.shell(shelf)
    for (keys, prompt) in [("add song\r", "Title: "), ("Salt\r", "Artist: "), ("Ana\r", "Ctrl-D.\n")] {
        try terminal.type(keys)
        try terminal.expect(prompt)
    }
    let song = "First\tline\r\r[Chorus]\rдве строки"
    try terminal.type((isBracketed ? "\u{1B}[200~\(song)\u{1B}[201~" : song) + "\r.\r")
    try terminal.expect("Added song 1")
    #expect(try shelf.json("show", "1")["lyrics"].string == "First\tline\n\n[Chorus]\nдве строки")
}

@Test func aTerminalOffersAChoiceAndAsksBeforeChangingSeveral() throws {
    let shelf = try ShelfProgram()
    try shelf.run(input: "add book --title 'Dune One'\nadd book --title 'Dune Two'\n")
    let terminal = try PseudoTerminal.shell(shelf)
    for (command, question, answer, result) in [
        ("show dune", "[1-2] ", "2", "Dune Two\n\nBook"), ("remove dune", "[y/N] ", "", "Cancelled."),
        ("remove dune", "[y/N] ", "y", "Removed book 2"),
    ] {
        try terminal.type(command + "\r")
        try terminal.expect(question)
        #expect(try terminal.run(answer).contains(result))
    }
}

@Test func historyIsSavedAndSearchedButHoldsNoPassword() throws {
    let shelf = try ShelfProgram()
    let first = try PseudoTerminal.shell(shelf)
    for line in ["add book --title Remembered", "read 1 --password hunter2", "read 1 --pasword hunter2"] {
        try first.run(line)
    }
    #expect(try shelf.library.appending("history").contents() == "add book --title Remembered\n")
    let second = try PseudoTerminal.shell(shelf)
    try second.type("\u{12}Remem\r")
    try second.expect("already has the same")
}

@Test(arguments: [50, 80] as [UInt16])
func tablesFitTheTerminal(columns: UInt16) throws {
    let shelf = try ShelfProgram.withSampleData()
    try shelf.json("add", "book", "--title", String(repeating: "夜の港 🌙 ", count: 20), "--author", "Ana Vell")
    let terminal = try PseudoTerminal.shell(shelf, columns: columns)
    for command in ["books", "songs", "stations", "tags", "help", "help import", "show tin harbour"] {
        let lines = try terminal.run(command).lines
        #expect(lines.count > 4 && lines.allSatisfy { String($0).displayWidth <= columns }, "\(command)")
    }
}

@Test func onlyLongOutputGoesThroughThePager() throws {
    let shelf = try ShelfProgram()
    shelf.environment["PAGER"] = "sed s/^/paged:/"
    let terminal = try PseudoTerminal.shell(shelf)
    #expect(try terminal.run("help all").contains("paged:Adding to the library"))
    let short = try terminal.run("help quit")
    #expect(short.contains(Command.quit.summary))
    #expect(!short.contains("paged:"))
}

@Test func tabCompletesCommandsFlagsTagsTitlesAndPaths() throws {
    let shelf = try ShelfProgram()
    try shelf.json("add", "book", "--title", "Tide \"Low\" Tables", "--tag", "version control")
    try shelf.scratch.write("My Feeds/one.json", #"[{"title":"From a Path"}]"#)
    let terminal = try PseudoTerminal.shell(shelf)
    for (keys, result) in [
        ("boo\t--b\tti\ttag:v\t", "T (1)"), ("sho\ttide\t", "version control"), ("show tabl\t", "version control"),
        ("imp\t~/My\t\t", "Added 1 book."), ("add st\t--he\t", "Add a radio station."),
    ] {
        try terminal.type(keys + "\r")
        #expect(try terminal.expect("\nshelf> ").contains(result), "\(keys)")
    }
}

@Test(arguments: [
    (#"a  "b c" d\ e"#, ["a", "b c", "d e"]), ("search don't can't", ["search", "don't", "can't"]),
    (#"search "open"#, ["search", "\"open"]), ("'don't stop' 'Round", ["don't stop", "'Round"]),
    (#"tag:"a b" tag:'c d' """#, ["tag:a b", "tag:c d", ""]), (#""~" a~ ~b #x"#, ["~", "a~", "~b", "#x"]),
    ("~/a --file=~/b", [Path.home.text + "/a", "--file=" + Path.home.text + "/b"]),
])
func aLineIsSplitMuchAsBashWould(line: String, words: [String]) {
    #expect(ShellWords.split(line) == words)
}

@Test func anyQuotedWordsSplitBackAsTheyWere() {
    var random = SeededGenerator(seed: 7)
    for _ in 0..<2000 {
        let words = (0..<3).map { _ in
            random.text(from: ["a", " ", "'", "\"", "\\", "~", "/", "é", "=", "-", "\t"], upTo: 6)
        }
        #expect(ShellWords.split(words.map { ShellWords.quoted($0) }.joined(separator: " ")) == words)
    }
}

@Test func everyExampleIsAValidUseOfItsCommand() throws {
    for command in Command.table {
        for example in command.examples {
            #expect(try Arguments(SplitLine(ShellWords.split(example))).command.name == command.name)
        }
        for flag in command.flags {
            #expect((Command.anyFlag(called: flag.name)?.valueName == nil) == (flag.valueName == nil))
        }
    }
}
