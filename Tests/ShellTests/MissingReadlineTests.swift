import Support
import TestSupport
import Testing

@Test(arguments: [[], ["add", "book"], ["add", "song", "--title", "Waves", "--artist", "Ana", "--file", "-"]])
func withoutReadlineAPromptFailsAndNamesThePackage(arguments: [String]) throws {
    let shelf = try ShelfProgram()
    shelf.environment["LD_LIBRARY_PATH"] = try shelf.scratch.write("broken/libreadline.so.8", "").parent.text
    let terminal = try PseudoTerminal(shelf, arguments, columns: 300)
    #expect(terminal.finish() == .exited(1))
    let shown: String = String(decoding: terminal.transcript, as: UTF8.self)
    #expect(shown.contains("sudo apt install libreadline8"))
    #expect(shown.ranges(of: "Could not").count == 1 && !shown.contains("Cancelled"))
    #expect(try shelf.titles("songs").isEmpty)
}
