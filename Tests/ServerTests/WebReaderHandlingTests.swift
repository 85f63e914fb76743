import Support
import TestSupport
import Testing

/// Fingers and keys, and what is not plain prose.
extension WebReaderTests {
    @Test func aFingerSelectsAndHighlights() throws {
        let served = try ReaderShelf.voyage()
        let browser = try Chromium(served)
        try browser.open("#/read/1")
        try browser.press(on: "ferry")
        try browser.tap(".reader-selection [data-colour=red]")
        try browser.tap("mark[data-colour=red]")
        try browser.wait(for: "ferry", in: "dialog blockquote")
        #expect(try served.firstBookNotes.each("text") == ["ferry"])
        #expect(try browser.faults() == [])
    }

    @Test func theColoursDoNotCoverWhatIsSelected() throws {
        let browser = try Chromium(ReaderShelf.voyage(), height: 340)
        try browser.open("#/read/1")
        try browser.drag(from: "<img", through: "<img")
        let script = """
            const bar = document.querySelector(".reader-selection").getClientRects()[0];
            return bar && bar.bottom < getSelection().getRangeAt(0).getBoundingClientRect().top;
            """
        #expect(try eventually { try browser.run(script).bool })
    }

    @Test func keysAloneJumpSelectAndHighlight() throws {
        let (shift, right) = ("\u{E008}", "\u{E014}")
        let served = try ReaderShelf.voyage()
        let browser = try Chromium(served, width: 1280)
        try browser.open("#/read/1")
        try browser.click("[aria-label=Contents]")
        try browser.type(Chromium.enter, into: "dialog li:nth-child(9) button")
        try browser.wait(for: "Day 9", in: "h2:focus")
        try browser.press(keys: "v")
        #expect(try browser.selection == "Day")
        try browser.press(keys: right)
        #expect(try browser.selection == "9")
        try browser.press(keys: "\u{E012}" + shift + right)
        try browser.wait(for: "Day 9", in: ".reader-selection [role=status]")
        try browser.press(keys: "h")
        try browser.find("mark[data-id]")
        #expect(try served.firstBookNotes.each("text") == ["Day 9"])
        try browser.press(keys: right)
        try browser.wait(for: "10 of 30", in: ".reader-bottom")
        #expect(try browser.faults() == [])
    }

    @Test func aDrawingIsShownAndAPictureThatFailedIsTriedAgain() throws {
        let browser = try Chromium(ReaderShelf.almanac())
        try browser.block("*/pictures/*")
        try browser.open("#/read/1")
        try browser.find("figure button")
        try browser.block()
        try browser.click("figure button")
        try waitUntil { try browser.run("return document.querySelector('figure img')?.naturalWidth").int == 70 }
        #expect(try browser.faults() == [])
    }

    @Test func aTableOrCodeOfManyPagesIsOneAndStaysLight() throws {
        let served = try ReaderShelf.almanac()
        let browser = try Chromium(served)
        try browser.open("#/read/1?page=2")
        try browser.scroll(to: "Tide 600.")
        let tides = try browser.texts("td:first-child").compactMap { Int($0.filter(\.isNumber)) }
        let first = try #require(tides.first)
        #expect(first > 1 && tides == Array(first..<first + tides.count))
        #expect(try browser.texts(".wide:not([hidden])").count == 1)
        try browser.scroll(to: "fathoms: 200)")
        #expect(try browser.texts("pre:not([hidden])").count == 1)
        #expect(try browser.texts("pre > div").contains("    sound(fathoms: 200)"))
        #expect(try browser.faults() == [])
    }
}
