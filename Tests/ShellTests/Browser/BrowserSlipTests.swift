import Support
import TestSupport
import Testing

/// A slip of the finger must not change an item that the user did not mean.
@Suite struct BrowserSlipTests {
    @Test func backspaceDoesNotLeaveAQuestion() throws {
        let shelf = try ShelfProgram.withBooksToBrowse()
        try PseudoTerminal.browsing(shelf).press("/s\u{7F}\u{7F}\u{7F}fix", until: "/fix", "Nothing matches")
        #expect(try shelf.titles("books").count == 4 && shelf.titles("favs").isEmpty)
    }

    @Test func keysForItemsDoNothingAmongTheSections() throws {
        let shelf = try ShelfProgram.withBooksToBrowse()
        try PseudoTerminal.browsing(shelf, columns: 60).press("hx", until: "That key is for items")
        #expect(try shelf.titles("books").count == 4)
    }

    @Test func groupsOfDuplicatesAreNotMergedWithEachOther() throws {
        let shelf = try ShelfProgram.withBooksToBrowse()
        try shelf.json("add", "book", "--title", "Dune Grass: A Study", "--author", "Ivo Brandt")
        try shelf.json("add", "book", "--title", "Bell Buoys: A Study", "--author", "Ana Vell")
        let terminal = try PseudoTerminal.browsing(shelf)
        try terminal.press("Dam", until: "in several groups")
        try terminal.press("amy", until: "Merged", "1 of 2")
        let left = try terminal.press("hg", until: "1 of 6", "Duplicates")
        #expect(left.contains { $0.split(separator: " ").starts(with: ["Duplicates", "2"]) })
    }

    @Test func finishingSeveralKeepsTheDaysOfThoseFinishedBefore() throws {
        let shelf = try ShelfProgram.withBooksToBrowse()
        try shelf.json("edit", "1", "--set", "finished=2019-03-04")
        try PseudoTerminal.browsing(shelf, ["vell"]).press("aF", until: "1 book was finished already")
        #expect(try shelf.json("show", "1")["details"]["finished"].string == "2019-03-04")
        #expect(try shelf.json("show", "4")["status"].string == "finished")
    }

    @Test func aMessageDoesNotHideTheCursor() throws {
        let shelf = try ShelfProgram()
        try shelf.run(input: (10..<50).map { "add book --title Log\($0)" }.joined(separator: "\n"))
        let screen = try PseudoTerminal.browsing(shelf, columns: 60).press("Gx", until: "Removed", "39 of 39")
        #expect(screen.contains { $0.hasPrefix("›") && $0.contains("Log48") })
    }

    @Test func givingUpAFilterBringsTheMarksBack() throws {
        let terminal = try PseudoTerminal.browsing(.withBooksToBrowse())
        try terminal.press("  /dune", until: "1 of 1")
        try terminal.press("\u{1B}", until: "2 marked", "3 of 5")
    }

    @Test func anItemThatHasGoneMeanwhileIsSaidToHave() throws {
        let shelf = try ShelfProgram.withBooksToBrowse()
        let terminal = try PseudoTerminal.browsing(shelf)
        try terminal.press("Lsummer", until: "List: summer")
        try shelf.json("remove", "4")
        try terminal.press("\r", until: "Could not find item 4")
        #expect(try shelf.json("lists")["lists"].list.isEmpty)
    }
}
