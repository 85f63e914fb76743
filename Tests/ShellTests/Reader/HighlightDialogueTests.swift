import Database
import Glibc
import LibraryTestSupport
import Support
import TestSupport
import Testing

private let opening: String = "Low water came at noon. The mud shone like pewter. Gulls walked on it."

private func withEPUB(_ chapters: [String] = ["<p>\(opening)</p>"]) throws -> ShelfProgram {
    let shelf = try ShelfProgram()
    shelf.environment["TMUX"] = ""
    try shelf.json("import", shelf.scratch.write("a.epub", bytes: TestEPUB(chapters: chapters).bytes).text)
    return shelf
}

extension ShelfProgram {
    fileprivate func notes(_ key: String = "text") throws -> [String] { try json("notes")["notes"].each(key) }

    fileprivate func reader(_ words: String..., columns: UInt16 = 80) throws -> PseudoTerminal {
        let terminal = try PseudoTerminal(self, ["read"] + (words.nonEmpty ?? ["1"]), columns: columns)
        try terminal.expect("%")
        return terminal
    }

    fileprivate func install(_ name: String, _ script: String) throws -> Path {
        let file: Path = try scratch.write("bin/" + name, "#!/bin/sh\n" + script + "\n")
        chmod(file.text, 0o755)
        return file
    }
}

extension PseudoTerminal {
    fileprivate func hasWritten(_ text: String) -> Bool { transcript.firstRange(of: Array(text.utf8)) != nil }
}

@Suite struct HighlightDialogueTests {
    @Test func aSentenceTakesThreeKeysAndTheKeysAreToldAtFiftyColumns() throws {
        let shelf = try withEPUB()
        let terminal = try shelf.reader(columns: 50)
        try terminal.converse([
            "v": "noon.2The mud", "": "1…3 pick  Enter highlight  a note  Esc  ? keys",
            "2": "←→↑↓ end  Enter highlight  a note  Esc  ? keys", "\r": "Highlighted.  a note  C colour  x remove",
        ])
        #expect(try shelf.notes() == ["The mud shone like pewter."] && shelf.notes("colour") == ["yellow"])
        #expect(terminal.hasWritten("48;5;229mThe mud shone like"))
    }

    @Test func itStartsAtAnyWordOrAtTheMatchAndEscLetsGo() throws {
        let shelf = try withEPUB()
        try shelf.reader().converse([
            "vv": "water3came", "3\u{1B}[C\u{1B}[Ccb": "Highlighted.", "/shone\r": "%", "v\r": "Highlighted.",
            "vjj": "←→↑↓ end", "\u{1B}": "p. 1 of 1",
        ])
        #expect(try shelf.notes() == ["came at noon. The mud", "shone like pewter."])
        #expect(try shelf.notes("colour") == ["blue", "blue"])
    }

    @Test func aHighlightRunsOverThePageBreakOfAPDFWithoutItsFootnote() throws {
        let shelf = try ShelfProgram()
        let first = TestPDF.Page(lines: [
            .init("Dawn came. The boats of the whole fleet lay still in the har-", y: 100),
            .init("1 All but the ferry.", y: 700, size: 8),
        ])
        let second = TestPDF.Page(lines: [.init("bour all day. Night fell.", y: 100)])
        try shelf.json("import", shelf.scratch.write("a.pdf", bytes: TestPDF(layout: [first, second]).bytes).text)
        try shelf.reader().converse(["v2abecalmed\r": "Highlighted."])
        #expect(try shelf.notes() == ["The boats of the whole fleet lay still in the harbour all day."])
        // It is found again by its words, and the footnote is still no part of it.
        try shelf.alter("DELETE FROM anchor")
        let again = try shelf.reader()
        try again.converse([")": "✎ becalmed"])
        #expect(again.hasWritten("day.\u{1B}[0m Night fell."))
        #expect(!again.hasWritten("229m1 All") && again.hasWritten("1 All but the ferry."))
    }

    @Test func aHighlightRunsOverThePagesOfAnEPUBAndPastTheScreenThroughAResize() throws {
        let sentences: [String] = (1...150).map { "Boat number \($0) came in with the tide." }
        let shelf = try withEPUB(["<p>\(sentences.joined(separator: " "))</p>"])
        let terminal = try shelf.reader()
        try terminal.converse(["v2" + String(repeating: ")", count: 100): "number 102 came"])
        terminal.resize(columns: 50, rows: 12)
        try terminal.converse(["(\r": "Highlighted."])
        #expect(try shelf.notes() == [sentences[1...100].joined(separator: " ")])
        #expect(try shelf.json("read", "1", "1")["pages"].each("text").joined().contains("number 101 ") == false)
    }

    @Test func theSamePassageIsHighlightedOnce() throws {
        let shelf = try withEPUB()
        try shelf.reader().converse(["v\r": "Highlighted.", "v\r": "highlighted already", "vaebb\r": "Highlighted."])
        #expect(try shelf.notes("note") == ["ebb"])
    }

    @Test func arrowsFollowTextThatRunsFromRightToLeft() throws {
        let shelf = try withEPUB(["<p>הים שקט. הסירות בנמל.</p>"])
        try shelf.reader().converse(["v\u{1B}[D\r": "Highlighted."])
        #expect(try shelf.notes() == ["הים שקט. הסירות"])
    }

    @Test func aHighlightIsVisitedNotedRecolouredAndRemoved() throws {
        let shelf = try withEPUB([
            "<p>\(opening)</p>", String(repeating: "<p>Ebb.</p>", count: 40) + "<p>High water.</p>",
        ])
        try shelf.json("highlight", "1", "--text", "Gulls walked")
        try shelf.json("highlight", "1", "--text", "High water")
        let terminal = try shelf.reader()
        try terminal.converse([")": "1 of 2, p. 1", "))": "Went round", "(": "High water", "aat six\r": "Saved."])
        try terminal.converse([
            "\r": "Highlight on p.", " Cp": "2 of 2", "x": "Remove it with its note?", "n": "It stays.",
        ])
        #expect(try shelf.notes("note") == ["", "at six"] && shelf.notes("colour") == ["yellow", "purple"])
        try terminal.converse(["xy": "`undo` at the prompt", "H": "1 highlight", "\r": "1 of 1", "q": "page 1"])
        try shelf.json("undo")
        #expect(try shelf.notes("note") == ["", "at six"])
    }

    @Test func theListNamesAHighlightThatWasNotFound() throws {
        let shelf = try withEPUB()
        try shelf.json("highlight", "1", "--text", "Gulls walked", "--note", "herring gulls")
        try shelf.alter("UPDATE annotation SET passage = 'Words of another edition'; DELETE FROM anchor")
        try shelf.reader().converse([
            ")": "None was found in this file", "H": "Words of another edition", "": "1 highlight, 1 not found",
            "\r": "herring gulls",
        ])
    }

    @Test func whatWasTypedGoesToTheEditorAndALongNoteStaysThere() throws {
        let shelf = try withEPUB()
        shelf.environment["EDITOR"] = try shelf.install("edit", #"echo more >> "$1""#).text
        try shelf.reader().converse([
            "vafirst\t": "Highlighted.", "a": "Saved.", "v2aa \u{1B}[200~b\rc\u{1B}[201~": "Highlighted.",
        ])
        #expect(try shelf.notes("note") == ["first\nmore\nmore", "a b\nc\nmore"])
    }

    @Test func aLongPastedNoteIsKeptWhole() throws {
        let shelf = try withEPUB()
        shelf.environment["EDITOR"] = "true"
        let note: String = String(repeating: "潮", count: 25_000)
        try shelf.reader().converse(["va\u{1B}[200~\(note)\u{1B}[201~": "Highlighted."])
        #expect(try shelf.notes("note") == [note])
    }

    @Test func aNoteThatWasNotSavedComesBackAndIsPrintedAtTheEnd() throws {
        let shelf = try withEPUB()
        shelf.environment["EDITOR"] = "false"
        try shelf.reader().converse([
            "vahalf a": "half a", "\u{1B}": "Not saved.", "a thought\t": "ended with an error", "qq": "was not saved:",
            "": "half a thought",
        ])
        #expect(try shelf.notes().isEmpty)
    }

    @Test(arguments: [SIGTERM, SIGHUP])
    func aNoteIsSavedWhenShelfIsEndedMeanwhile(signal: Int32) throws {
        let shelf = try withEPUB()
        let terminal = try shelf.reader()
        try terminal.converse(["vahalf a thought": "half a thought"])
        terminal.process.send(signal)
        terminal.finish()
        #expect(try shelf.notes("note") == ["half a thought"])
    }

    @Test func aBusyLibraryIsToldOfAndLosesNothing() throws {
        let shelf = try withEPUB()
        let terminal = try shelf.reader()
        try Connection(shelf.folder.catalogue, access: .create, subject: testFile).transaction {
            try terminal.converse([
                "v3akept\r": "Waiting for another Shelf… Ctrl-C stops.", "\u{03}": "a brings back what you typed",
            ])
        }
        try terminal.converse(["a\r": "Highlighted."])
        #expect(try shelf.notes() == ["Gulls walked on it."] && shelf.notes("note") == ["kept"])
    }

    @Test func aMessageOfTwoLinesStaysInTheStatusLine() throws {
        let terminal = try withEPUB().reader(columns: 120)
        try terminal.converse([
            "vahalf a thought": "half a thought", "\u{03}": "Cancelled. a brings back what you typed.",
        ])
    }

    @Test func aSelectionAndAHighlightAreCopied() throws {
        let shelf = try withEPUB()
        let terminal = try shelf.reader()
        try terminal.converse(["vy": "Copied.", "\t\t\r": "Highlighted.", "y": "Copied."])
        #expect(terminal.hasWritten("\u{1B}]52;c;TG93IHdhdGVyIGNhbWUgYXQgbm9vbi4=\u{07}"))
        #expect(terminal.hasWritten("\u{1B}]52;c;R3VsbHMgd2Fsa2VkIG9uIGl0Lg==\u{07}"))
    }

    @Test(arguments: [0, 1])
    func insideTmuxTheTextIsHandedToItOrElsePassedThrough(status: Int) throws {
        let shelf = try withEPUB()
        let tmux: Path = try shelf.install("tmux", #"(echo "$@"; cat) > "$HOME/buffer"; exit \#(status)"#)
        shelf.environment["TMUX"] = shelf.scratch["socket"].text
        shelf.environment["PATH"] = tmux.parent.text + ":/usr/bin:/bin"
        let terminal = try shelf.reader()
        try terminal.converse(["vy": "Copied."])
        #expect(try shelf.scratch["buffer"].contents() == "load-buffer -w -\nLow water came at noon.")
        #expect(terminal.hasWritten("\u{1B}Ptmux;\u{1B}\u{1B}]52;c;TG93") == (status == 1))
    }

    @Test func tooLongAPassageIsRefusedAndStaysSelected() throws {
        let shelf = try withEPUB([
            "<p>\(String(repeating: "Antidisestablishmentarianism's-ebb-and-flood ", count: 1500))</p>"
        ])
        try shelf.reader().converse(["v}y": "the limit is 64,000", "\r": "50,000", "": "Enter highlight"])
        #expect(try shelf.notes().isEmpty)
    }

    @Test func withoutColourHighlightsAreUnderlinedAndTheSelectionIsInverse() throws {
        let shelf = try withEPUB()
        try shelf.json("highlight", "1", "--text", "Gulls walked")
        shelf.environment["NO_COLOR"] = "1"
        let terminal = try shelf.reader()
        try terminal.converse([")": "1 of 1", "v1": "←→↑↓ end  o start"])
        #expect(terminal.hasWritten("\u{1B}[4mGulls walked") && terminal.hasWritten("\u{1B}[7mLow water came at "))
        #expect(!terminal.hasWritten("48;5"))
    }

    @Test func printedPagesHaveTheirHighlightsOnlyOnATerminal() throws {
        let shelf = try withEPUB()
        let before: [String] = try [shelf.run("read", "1").output, shelf.run("--json", "read", "1").output]
        try shelf.json("highlight", "1", "--text", "Gulls walked", "--note", "herring gulls")
        #expect(try [shelf.run("read", "1").output, shelf.run("--json", "read", "1").output] == before)
        shelf.environment["TERM"] = "dumb"
        let terminal = try PseudoTerminal(shelf, ["read", "1"])
        try terminal.converse(["": "✎ Low water"])
        try terminal.expect("✎ herring gulls")
    }

    @Test func aRowOpensAtItsHighlightUnderSomeTextAndLeavesThePlaceAlone() throws {
        let filler: String = (1...30).map { "<p>Ebb \($0).</p>" }.joined()
        let shelf = try withEPUB(["<p>\(opening)</p>", filler + "<p>High water.</p>" + filler])
        try shelf.json("read", "1", "1")
        try shelf.json("highlight", "1", "--text", "High water", "--note", "at six")
        let terminal = try PseudoTerminal(shelf, ["read", "@1"])
        #expect(try terminal.expect("High water").contains("Ebb 28."))
        try terminal.converse(["": "✎ at six", "q": "page 2"])
        terminal.finish()
        #expect(try shelf.json("show", "1")["position"].int == 1)
    }

    @Test func aBookmarkWithSeveralLinesTakesOneRowOfTheList() throws {
        let shelf = try withEPUB()
        try shelf.json("read", "1", "1")
        try shelf.json("mark")
        try shelf.json("marks")
        try shelf.json("note", "@1", "first\nsecond")
        try shelf.reader().converse(["B": "› first second"])
    }
}
