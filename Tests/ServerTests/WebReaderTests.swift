import Support
import TestSupport
import Testing

@Suite(.serialized) struct WebReaderTests {
    @Test func whatIsReadAndHighlightedHereIsTheTerminals() throws {
        let served = try ReaderShelf.voyage()
        let browser = try Chromium(served)
        try browser.type("grey ferry dawn" + Chromium.enter, into: "#search input")
        try browser.click(".hits a")
        try browser.wait(for: "ferry", in: "mark.match")
        try browser.open("#/read/1")
        try waitUntil { try browser.texts("mark.match").isEmpty }
        try browser.wait(for: "<img src=x>", in: ".reader-text")
        #expect(try browser.texts(".reader-text a") == ["the buoy", "a chart"])
        try waitUntil { try browser.run("return document.querySelector('figure img')?.naturalWidth").int == 8 }
        try browser.drag(from: "The ", through: "Gulls")
        try browser.click(".reader-selection [data-colour=green]")
        try browser.wait(for: "Gulls", in: "mark[data-colour=green]")
        #expect(try served.firstBookNotes.each("text") == ["The grey ferry left at dawn.\nGulls"])

        try browser.scroll(to: "Watch 3 of day 6 ")
        let starts = try served.ask("GET /api/books/1/pages/6").json["pages"].list[0]["starts"].list
        try waitUntil { try served.firstBookPlace["page"].int == 6 && served.firstBookPlace["offset"] == starts[3] }
        #expect(try served.continuedPage == 6)
        #expect(try browser.faults() == [])
    }

    @Test func whatIsReadAndHighlightedInTheTerminalIsHere() throws {
        let served = try ReaderShelf.voyage()
        try served.shelf.json("read", "1", "14")
        try served.shelf.json("highlight", "1", "--text", "Watch 2 of day 14", "--colour", "blue", "--note", "calm")
        let browser = try Chromium(served)
        try browser.open("#/read/1")
        try browser.wait(for: "14 of 30", in: ".reader-bottom")
        try browser.click("mark[data-colour=blue]")
        #expect(try browser.texts("mark") == ["Watch 2 of day 14"])
        try browser.type(" again", into: "textarea")
        try browser.click("dialog [data-colour=red]")
        try browser.click("dialog .primary")
        try browser.find("mark[data-colour=red]")
        #expect(try served.firstBookNotes.each("note") == ["calm again"])
        try browser.click("mark")
        try browser.click("dialog .remove")
        try waitUntil { try browser.texts("mark").isEmpty }
        #expect(try served.firstBookNotes.list.isEmpty)

        try waitUntil { try served.firstBookPlace["page"].int == 14 }
        try served.shelf.json("read", "1", "25")
        try browser.scroll(to: "Watch 1 of day 15 ")
        try browser.wait(for: "page 25 somewhere else", in: ".reader-banner")
        #expect(try served.continuedPage == 25)
        try browser.click(".reader-banner .primary")
        try browser.wait(for: "25 of 30", in: ".reader-bottom")
        #expect(try browser.faults() == [])
    }

    @Test func aHitIsAVisitAndALinkHasAWayBack() throws {
        let served = try ReaderShelf.voyage()
        try served.shelf.json("read", "1", "1")
        let browser = try Chromium(served)
        try browser.open("#/read/1?page=12&q=lantern")
        try browser.wait(for: "lanterns", in: "mark.match")
        let top = try browser.run("return document.querySelector('mark').getBoundingClientRect().top").double
        #expect((64...400).contains(try #require(top)))
        try browser.open("#/read/1")
        try browser.wait(for: "1 of 30 · 3%", in: ".reader-bottom")
        try browser.click("a[data-to-page]")
        try browser.wait(for: "Day 20", in: ".reader-top")
        try waitUntil { try served.firstBookPlace["page"].int == 20 }
        try browser.back()
        try browser.wait(for: "Setting Out", in: ".reader-top")
        try browser.click("[aria-label=Contents]")
        try browser.click("dialog li:nth-child(9) button")
        try browser.wait(for: "9 of 30", in: ".reader-bottom")
        #expect(try browser.faults() == [])
    }

    @Test func aLongBookStaysLightAndTheTypeSizeKeepsThePlace() throws {
        let served = try ReaderShelf.voyage(chapters: 300)
        let browser = try Chromium(served)
        try browser.open("#/read/1?page=200")
        try browser.scroll(to: "Watch 4 of day 240 ")
        #expect(try browser.texts(".reader-text section").count < 20)
        try browser.type("+++", into: "#view")
        try waitUntil { try served.firstBookPlace["page"].int == 240 }
        let size = "return getComputedStyle(document.querySelector('.reader-text')).fontSize"
        #expect(try browser.run(size) == "25.2px")
        try browser.command("POST", "/refresh", [:])
        try browser.wait(for: "240 of 300", in: ".reader-bottom")
        #expect(try browser.run(size) == "25.2px")
        #expect(try browser.faults() == [])
    }

    @Test func aNoteOutlastsTheEndOfTheSignIn() throws {
        let served = try ReaderShelf.report()
        let browser = try Chromium(served, width: 1280)
        try browser.open("#/read/1")
        try browser.drag(from: "into", through: "Nothing")
        try browser.click(".add-note")
        try browser.type("Which harbour?", into: "textarea")
        try served.shelf.json("config", "serve-password", "another rope")
        try browser.click("dialog .primary")
        try browser.wait(for: "sign-in has ended", in: "dialog.sign-in")
        try browser.command("POST", "/refresh", [:])
        try browser.type("another rope" + Chromium.enter, into: "[type=password]")
        try browser.wait(for: "Which harbour?", in: "textarea")
        try browser.click("dialog .primary")
        try browser.find("mark.noted")
        #expect(try served.firstBookNotes.each("note") == ["Which harbour?"])
        #expect(try served.firstBookNotes.each("text") == ["into the harbour before the winter came.\nNothing"])
        try browser.type("i", into: "#view")
        try browser.find("canvas[aria-label='Page 1']")
        #expect(try browser.faults() == [])
    }

    @Test func aComicOpensAsItsPages() throws {
        let browser = try Chromium(ReaderShelf.comic())
        try browser.open("#/read/1")
        try browser.find("canvas[aria-label='Page 2']")
        try browser.type("\u{E014}", into: "#view")
        try waitUntil { try browser.served.firstBookPlace["page"].int == 2 }
        #expect(try browser.faults() == [])
    }

    @Test func realPagesKeepTheHeadingAndThePrintedNumber() throws {
        let browser = try Chromium(ReaderShelf.manual())
        try browser.open("#/read/1?page=2")
        try browser.wait(for: "(p. 34)", in: ".reader-bottom")
        #expect(try browser.texts(".reader-top p") == ["Knots"])
        try browser.press(keys: "i")
        try browser.find("canvas[aria-label='Page 2']")
        #expect(try browser.texts(".reader-top p, .reader-bottom .page") == ["Knots", "2 of 3 (p. 34) · 66%"])
        try browser.press(keys: "\u{E014}")
        try browser.wait(for: "(p. 35)", in: ".reader-bottom")
        #expect(try browser.texts(".reader-top p") == ["Splices"])
        #expect(try browser.faults() == [])
    }

    @Test func onlyABookThatMayYetOpenOffersToTryAgain() throws {
        let browser = try Chromium(ReaderShelf.protected())
        try browser.block("*/reading*")
        try browser.open("#/read/1")
        try browser.wait(for: "Try again", in: ".reader-closed")
        try browser.block()
        try browser.click(".reader-closed button")
        try browser.wait(for: "encrypted with DRM", in: ".reader-closed")
        #expect(try browser.texts(".reader-closed button").isEmpty)
        #expect(try browser.faults() == [])
    }

    @Test func aLockedBookAsksForItsPassword() throws {
        let browser = try Chromium(ReaderShelf.locked())
        try browser.open("#/read/1")
        try browser.type("high tide" + Chromium.enter, into: ".reader-trouble input")
        try browser.wait(for: "That is not its password.")
        try browser.type("low tide" + Chromium.enter, into: ".reader-trouble input")
        try browser.find("canvas")
        #expect(try browser.faults() == [])
    }
}
