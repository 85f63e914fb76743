import Glibc
import Support
import TestSupport
import Testing

private func descendants(of process: pid_t) -> [pid_t] { children(of: process).flatMap { [$0] + descendants(of: $0) } }

@Test(arguments: [SIGTERM, SIGHUP], [true, false])
func aSignalEndsThePagerAndRestoresTheTerminal(signal: Int32, inShell: Bool) throws {
    let shelf = try ShelfProgram()
    shelf.environment.merge(["PAGER": "less", "LESS": ""]) { $1 }
    let terminal = try inShell ? PseudoTerminal.shell(shelf) : PseudoTerminal(shelf, ["help", "all"])
    if inShell { try terminal.type("help all\r") }
    try terminal.expect("q to leave")
    let helpers = descendants(of: terminal.process.id)
    try #require(!helpers.isEmpty && !terminal.isInNormalMode)
    terminal.process.send(signal)
    #expect(terminal.finish() == .signalled(signal))
    #expect(terminal.isInNormalMode && !helpers.contains(where: isRunning))
}

@Test func aSignalEndsAnEditorThatIgnoresIt() throws {
    let shelf = try ShelfProgram.withSampleData()
    shelf.environment["EDITOR"] = "X=1; trap '' TERM HUP; stty raw -echo; echo editing; sleep 600; :"
    let terminal = try PseudoTerminal(shelf, ["edit", "1"])
    try terminal.expect("editing")
    let helpers = try eventually {
        descendants(of: terminal.process.id).count == 2 ? descendants(of: terminal.process.id) : nil
    }
    terminal.process.send(SIGTERM)
    #expect(terminal.finish() == .signalled(SIGTERM) && terminal.isInNormalMode)
    try waitUntil { !helpers.contains(where: isRunning) }
}

@Test(arguments: [SIGTERM, SIGHUP])
func aSignalAtThePromptEndsTheShell(signal: Int32) throws {
    let terminal = try PseudoTerminal.shell(ShelfProgram())
    terminal.process.send(signal)
    #expect(terminal.finish() == .signalled(signal) && terminal.isInNormalMode)
}

@Test(arguments: ["export", "backup"])
func aSignalLeavesNoUnfinishedFile(command: String) throws {
    let shelf = try ShelfProgram()
    let rows = (1...8000).map { "Tide Table \($0),Ana Vell\n" }.joined()
    try shelf.json("import", shelf.scratch.write("books.csv", "title,author\n" + rows).text)
    // A large file of the library's own keeps a backup busy.
    truncate(try shelf.scratch.write("library/files/\(String(repeating: "a", count: 64)).pdf", "").text, 1 << 32)
    let folder = shelf.scratch["out"]
    try folder.createFolder()
    let target = folder.appending("copy.json").text
    let process = try ChildProcess(
        Project.executable, command == "export" ? ["export", "--output", target] : ["backup", target],
        environment: shelf.environment)
    while try folder.children().isEmpty && process.poll() == nil { usleep(200) }
    process.send(SIGTERM)
    #expect(process.wait() == .signalled(SIGTERM))
    #expect(try !folder.children().contains(where: \.isTemporary))
}

@Test func aHangUpThatWasSetToBeIgnoredStaysSo() throws {
    let result = try ShelfProgram().sh(
        """
        mkfifo "$HOME/in" "$HOME/out"; trap '' HUP; "$0" --json < "$HOME/in" > "$HOME/out" &
        exec 3> "$HOME/in" 4< "$HOME/out"
        echo config >&3; read -r first <&4; kill -HUP $!; echo config >&3; exec 3>&-; cat <&4; wait $!
        """)
    #expect(result.status == 0 && result.output.contains("settings"))
}

@Test(arguments: ["600", "640", "755"])
func anExportKeepsTheModeOfTheFileThatItReplaces(mode: String) throws {
    let shelf = try ShelfProgram.withSampleData()
    let file = try shelf.scratch.write("mine.json", "old")
    let result = try shelf.sh(
        #"chmod \#(mode) \#(file) && "$0" export --force --output \#(file) >&2 && stat -c %a \#(file)"#)
    #expect(try result.output == mode + "\n" && file.contents().contains("Tide Tables"))
}
