import Support
import TestSupport
import Testing
import TextTools

@testable import Shell

@Test(arguments: [60, 80, 160] as [UInt16])
func helpFitsOneScreen(columns: UInt16) throws {
    let shelf = try ShelfProgram()
    shelf.environment["PAGER"] = "sed s/^/paged:/"
    let help = try PseudoTerminal.shell(shelf, columns: columns).run("help")
    #expect(help.lines.count <= 22 && !help.contains("paged:"))
    for task in Command.Group.allCases { #expect(help.contains("  \(task.rawValue) ")) }
}

@Test func theTasksLeadToEveryCommandOnce() throws {
    let shelf = try ShelfProgram()
    let names = try Command.Group.allCases.flatMap { try shelf.json("help", $0.rawValue)["commands"].each("name") }
    #expect(try names == names.uniqued() && names == shelf.json("help", "all")["commands"].each("name"))
    #expect(Set(Command.helpTopics).isDisjoint(with: Command.firstWords))
    #expect(try shelf.run("help", "tidying").output.contains(Command.merge.summary))
    #expect(try shelf.run("help", "tidyng").errors.contains("`help tidying`"))
    #expect(try shelf.json("help", "list", "move")["commands"].each("name") == ["list move"])
}
