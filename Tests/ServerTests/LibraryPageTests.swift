import Support
import TestSupport
import Testing

@Suite(.serialized) struct LibraryPageTests {
    private static let overflow = "return document.documentElement.scrollWidth - document.documentElement.clientWidth"

    @Test func anEmptyLibraryIsFilledFromThePage() throws {
        let browser = try Chromium(Served(ShelfProgram()))
        let shelf = browser.served.shelf
        try browser.wait(for: "Your shelf is empty")
        try browser.click(".nothing .primary")
        let book = try shelf.writePDF("tides.pdf", title: "Tide Tables", pages: ["low water"])
        try browser.type(book.text + "\n" + shelf.scratch.write("bad.pdf", "no").text, into: "[type=file]")
        try browser.wait(for: "Added Tide Tables", in: ".uploads")
        try browser.wait(for: "“bad.pdf”", in: ".uploads .fault")
        try browser.run(
            """
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File(["a bowline holds."], "knots.txt"));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
            """)
        try browser.click("[aria-label='Undo: Knots']")
        try browser.wait(for: "Took back “Knots”", in: "p:focus")
        #expect(try shelf.titles("books") == ["Tide Tables"])
        for (name, text) in [("title", "Salt Road"), ("artist", "Lanterns"), ("lyrics", "one\ntwo")] {
            try browser.type(text, into: "[name=\(name)]")
        }
        try browser.command("POST", "/refresh", [:])
        try browser.type(Chromium.enter, into: ".adding form .primary")
        try browser.wait(for: "Added Salt Road")
        #expect(try shelf.json("show", "salt road")["lyrics"] == "one\ntwo")
        try browser.open("#/")
        try browser.wait(for: "1 book · 1 song")
        try browser.click(".home footer button")
        try browser.find("[type=password]")
        #expect(try browser.faults() == [])
    }

    @Test func booksLoadAsOneScrollsAndBackReturnsToTheSamePlace() throws {
        let browser = try Chromium(Served(.withBooks(200)))
        try browser.open("#/books")
        try browser.find(".shelves")
        let hidden = "const row = document.querySelector('.choices'); return row.scrollWidth - row.clientWidth"
        #expect(try browser.run(hidden).int == 0)
        #expect(try browser.texts(".shelves h2") == ["Favourites 20", "all 200"] && browser.texts(".tile").count == 60)
        try waitUntil {
            try browser.run("scrollTo(0, document.body.scrollHeight)")
            return try browser.texts(".tile").count >= 180
        }
        let chosen = "[data-name='tag all'] [href='#/books/4']"
        let top = "return Math.round(document.querySelector(arguments[0])?.getBoundingClientRect().top)"
        try browser.run("document.querySelector(arguments[0]).scrollIntoView({ block: 'center' })", JSON(chosen))
        let before = try browser.run(top, JSON(chosen))
        try browser.click(chosen)
        try browser.click(".book .favourite")
        try browser.find(".favourite[aria-pressed=true]")
        try browser.back()
        try browser.wait(for: "Favourites 21")
        #expect(try browser.run(top, JSON(chosen)) == before && browser.run(Self.overflow).int == 0)
        try browser.type("tide", into: ".narrow input")
        try waitUntil { try browser.texts(".tile .title") == ["Tide Tables"] }
        #expect(try browser.run("return location.hash") == "#/books?by=tag&q=tide")
        try browser.open("#/books/index?by=author&q=vell")
        try browser.click(".headings a")
        try browser.wait(for: "Ana Vell", in: "h1")
        #expect(try browser.texts(".tile .title") == ["Tide Tables"] && browser.faults() == [])
    }

    @Test func aBooksPageChangesItAndShowsHostileTextAsText() throws {
        let shelf = try ShelfProgram.withBooks(0)
        let title = ShelfProgram.hostileTitle + String(repeating: "w", count: 200)
        try shelf.json(
            "edit", "1", "--title", title, "--author", title, "--tag", title, "--set", "description=\(title)")
        let browser = try Chromium(Served(shelf))
        for view in ["#/", "#/books", "#/books/index", "#/search?q=onerror", "#/books/1"] {
            try browser.run("document.querySelector('#view').replaceChildren(); location.hash = '#/nowhere'")
            try browser.wait(for: "Not here")
            try browser.open(view)
            try browser.wait(for: title, in: ".library")
            #expect(try browser.texts("img[src=x]") == [] && browser.run(Self.overflow).int == 0, "\(view)")
        }
        try browser.type(Chromium.enter, into: ".statuses [value=abandoned]")
        try browser.click("[aria-label='4 of 5']")
        try browser.click(".tagging li button")
        try browser.type("sea" + Chromium.enter, into: ".tagging input")
        try waitUntil { try browser.texts(".tagging li") == ["sea"] }
        let book = try shelf.json("show", "1")
        #expect(book["status"] == "abandoned" && book["details"]["rating"] == "4" && book["tags"] == ["sea"])
        try browser.click("[aria-label='4 of 5'][aria-pressed=true]")
        try waitUntil { try browser.texts(".rating .lit") == [] }
        #expect(try shelf.json("show", "1")["details"]["rating"] == .null)
        try browser.find("a[download][href='api/items/1/files/pdf']")
        #expect(try browser.faults() == [])
    }

    @Test func oneBoxFindsTitlesPagesLyricsAndNotes() throws {
        let shelf = try ShelfProgram.withBooks(0)
        try shelf.json("add", "book", "--title", "Moon Craft")
        try shelf.json("add", "song", "--title", "Salt Road", "--artist", "Lanterns", "--lyrics", "under the moon")
        try shelf.json("highlight", "1", "--text", "low water", "--note", "see the moon")
        let browser = try Chromium(Served(shelf), width: 1280)
        try browser.type("moon" + Chromium.enter, into: "#search input")
        try browser.wait(for: "4 hits for “moon”")
        let links = try browser.run("return [...document.querySelectorAll('.hits a')].map((link) => link.hash)")
        #expect(Set(links.strings) == ["#/books/2", "#/songs/3?q=moon", "#/read/1?note=1", "#/read/1?page=2&q=moon"])
        #expect(try browser.texts("mark").map { $0.lowercased() } == ["moon", "moon", "moon", "moon"])
        try browser.open("#/search?q=sprinng")
        try browser.wait(for: "“spring” for “sprinng”")
        try browser.click("a[href='#/read/1?page=2&q=spring']")
        try browser.wait(for: "spring", in: ".reader mark.match")
        try browser.open("#/books/1")
        try browser.find(".jacket.pictured")
        try browser.wait(for: "see the moon", in: ".jottings")
        try browser.click(".jottings a")
        try browser.wait(for: "low water", in: ".reader mark[data-id]")
        try browser.open("#/search?q=xylophone")
        try browser.wait(for: "Nothing matches")
        try browser.open("#/books/99")
        try browser.wait(for: "Not here", in: "h1")
        #expect(try browser.faults() == [])
    }
}
