import Support
import TestSupport
import Testing

/// What must outlast a server that is away, a closed tab and another device.
extension WebReaderTests {
    @Test func aPlaceThatCouldNotBeSavedOutlastsItsTab() throws {
        let served = try ReaderShelf.voyage()
        let browser = try Chromium(served)
        func readUnsaved(day: Int) throws {
            try browser.block("*/place*")
            try browser.scroll(to: "Watch 2 of day \(day) ")
            try browser.wait(for: "not saved yet", in: ".reader-banner")
            try browser.open("#/books/1")
            try waitUntil { try browser.texts(".reader").isEmpty }
            try browser.command("POST", "/refresh", [:])
            try browser.block()
        }
        try browser.open("#/read/1")
        try waitUntil { try served.firstBookPlace["page"].int == 1 }
        try readUnsaved(day: 5)
        #expect(try served.continuedPage == 1)
        try browser.open("#/read/1")
        try browser.wait(for: "5 of 30", in: ".reader-bottom")
        try waitUntil { try served.firstBookPlace["page"].int == 5 }

        try readUnsaved(day: 7)
        try served.shelf.json("read", "1", "20")
        try browser.open("#/read/1")
        try browser.wait(for: "had reached page 7", in: "#toast")
        try browser.wait(for: "20 of 30", in: ".reader-bottom")
        #expect(try served.continuedPage == 20)
        #expect(try browser.faults() == [])
    }

    @Test func everyUnsavedNoteIsListedAndOfferedAgain() throws {
        let served = try ReaderShelf.voyage()
        let browser = try Chromium(served)
        try browser.open("#/read/1")
        for word in ["ferry", "Gulls"] {
            try browser.drag(from: word, through: word)
            try browser.click(".add-note")
            try browser.type("On \(word)", into: "textarea")
            // As a second Esc does.
            try browser.run("document.querySelector('dialog').close()")
            try waitUntil { try browser.texts("dialog").isEmpty }
        }
        try browser.wait(for: "not saved", in: "#toast")
        try browser.click("[aria-label=Highlights]")
        #expect(try browser.texts("dialog li .fault") == ["Not saved yet", "Not saved yet"])
        try browser.command("POST", "/refresh", [:])
        for word in ["ferry", "Gulls"] {
            try browser.wait(for: "On \(word)", in: "textarea")
            try browser.click("dialog .primary")
            try browser.wait(for: word, in: "mark.noted")
        }
        #expect(try served.firstBookNotes.each("note") == ["On ferry", "On Gulls"])
        #expect(try browser.faults() == [])
    }

    @Test func aHighlightInsideAnotherIsOnTopAndKeepsAColourGivenElsewhere() throws {
        let served = try ReaderShelf.voyage()
        try served.shelf.json("highlight", "1", "--text", "Gulls", "--colour", "blue")
        try served.shelf.json("highlight", "1", "--text", "Gulls followed it")
        let browser = try Chromium(served)
        try browser.open("#/read/1")
        try browser.click("mark[data-colour=blue]")
        try served.shelf.json("highlight", "1", "--text", "Gulls", "--colour", "red")
        try browser.type("herring gulls", into: "textarea")
        try browser.click("dialog .primary")
        try browser.wait(for: "Gulls", in: "mark.noted[data-colour=red]")
        #expect(try served.firstBookNotes.each("colour").sorted() == ["red", "yellow"])
        #expect(try browser.faults() == [])
    }
}

extension WebReaderTests {
    @Test func aNoteAndAPlaceAreSavedAfterSigningInAgain() throws {
        let served = try ReaderShelf.voyage()
        let browser = try Chromium(served)
        func signIn(_ password: String) throws {
            try browser.type(password + Chromium.enter, into: "dialog.sign-in [type=password]")
            try waitUntil { try browser.texts("dialog").isEmpty }
        }
        try browser.open("#/read/1")
        try waitUntil { try served.firstBookPlace["page"].int == 1 }
        try browser.drag(from: "ferry", through: "ferry")
        try browser.click(".add-note")
        try browser.type("Which ferry?", into: "textarea")
        try served.shelf.json("config", "serve-password", "another rope")
        try browser.click("dialog .primary")
        try signIn("another rope")
        try browser.wait(for: "ferry", in: "mark.noted")
        #expect(try served.firstBookNotes.each("note") == ["Which ferry?"])

        try served.shelf.json("config", "serve-password", "a third rope")
        try browser.scroll(to: "Watch 2 of day 2 ")
        try signIn("a third rope")
        try waitUntil { try served.continuedPage == 2 }
        #expect(try browser.texts(".reader-banner > *, .reader-trouble").isEmpty)
        #expect(try browser.faults() == [])
    }
}
