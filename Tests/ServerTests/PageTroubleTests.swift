import Support
import TestSupport
import Testing

extension Chromium {
    /// Requests whose address has that part wait for `release`, as on a slow network.
    fileprivate func hold(_ part: String) throws {
        try run(
            """
            const [part, ask] = [arguments[0], fetch];
            const gate = new Promise((open) => window.release = () => { window.fetch = ask; open(); });
            window.fetch = (path, options) => (path.includes(part) ? gate : Promise.resolve()).then(() => ask(path, options));
            """, JSON(part))
    }

    fileprivate func release() throws { try run("release()") }

    fileprivate func setOffline(_ isOffline: Bool) throws {
        try devTools("Network.enable", [:])
        try devTools(
            "Network.emulateNetworkConditions",
            [
                "offline": JSON(isOffline), "latency": JSON(0), "downloadThroughput": JSON(-1),
                "uploadThroughput": JSON(-1),
            ])
    }
}

/// The page on a slow network, without its server, and after its sign-in has ended.
@Suite(.serialized) struct PageTroubleTests {
    @Test func whatWasBegunGoesOnAfterSigningInAgain() throws {
        let browser = try Chromium(Served(.withBooks(0)))
        let shelf = browser.served.shelf
        try browser.open("#/books/1")
        try browser.find(".tagging")
        try shelf.json("config", "serve-password", "second")
        try browser.click("[aria-label='4 of 5']")
        try browser.type("wrong" + Chromium.enter, into: "dialog [type=password]")
        try browser.wait(for: "That is not the password.", in: "dialog")
        try browser.run("document.querySelector('dialog').close()")
        try browser.type("second" + Chromium.enter, into: "dialog[open] [type=password]")
        try browser.find("[aria-label='4 of 5'][aria-pressed=true]")
        try browser.open("#/add")
        try browser.find(".drop")
        try shelf.json("config", "serve-password", "third")
        try browser.type(shelf.scratch.write("knots.txt", "a bowline holds.").text, into: "[type=file]")
        try browser.type("third" + Chromium.enter, into: "dialog [type=password]")
        try browser.wait(for: "Added Knots", in: ".uploads")
        #expect(try browser.texts("dialog") == [] && browser.faults() == [])
    }

    @Test func viewsAndUploadsAreTriedAgainOnceTheServerIsBack() throws {
        let browser = try Chromium(Served(.withBooks(0)))
        try browser.open("#/add")
        try browser.find(".drop")
        try browser.setOffline(true)
        try browser.type(browser.served.shelf.scratch.write("knots.txt", "a bowline holds.").text, into: "[type=file]")
        try browser.wait(for: "Could not send", in: ".uploads")
        try browser.click("#places [href='#/']")
        try browser.wait(for: "Shelf does not answer", in: ".fault")
        try browser.setOffline(false)
        try browser.click("#view button")
        try browser.wait(for: "Tide Tables", in: ".home")
        try browser.click("#places [href='#/add']")
        try browser.hold("holdings")
        try browser.click(".uploads button")
        try browser.click("#places [href='#/']")
        try browser.find(".home")
        try browser.release()
        try browser.wait(for: "Added “knots.txt”", in: "#toast")
        try browser.click("#places [href='#/']")
        try browser.wait(for: "2 books", in: ".home")

        // This view's module has not been loaded yet.
        try browser.setOffline(true)
        try browser.click("#places [href='#/songs']")
        try browser.wait(for: "Shelf does not answer", in: ".fault")
        try browser.click("#view button")
        try browser.wait(for: "Shelf does not answer", in: "#toast")
        try browser.setOffline(false)
        try browser.click("#view button")
        try browser.wait(for: "No songs yet")
    }

    @Test func aSlowViewTakesNeitherTheFocusNorAnothersAddress() throws {
        let browser = try Chromium(Served(.withBooks(3)))
        try browser.open("#/books")
        try browser.find(".shelves .tile")
        try browser.hold("items/1")
        try browser.click(".tile[href='#/books/1']")
        try browser.find("[aria-busy]")
        try browser.type("buoy" + Chromium.enter, into: ".narrow input")
        try browser.type("spring", into: "#search input")
        try browser.release()
        try browser.find("main[aria-label='Tide Tables']")
        #expect(try browser.run("return [location.hash, document.activeElement.value]") == ["#/books/1", "spring"])
        #expect(try browser.faults() == [])
    }

    @Test func whatIsDoneWhileAChangeWaitsIsKept() throws {
        let browser = try Chromium(Served(.withBooks(0)))
        let shelf = browser.served.shelf
        let warns = "return !dispatchEvent(new Event('beforeunload', { cancelable: true }))"
        try browser.open("#/books/1")
        try browser.hold("favourite")
        for _ in 0..<2 { try browser.click(".book .favourite") }
        try browser.wait(for: "Waiting for Shelf", in: "#toast")
        #expect(try browser.run(warns).bool == true)
        try browser.release()
        try waitUntil { try browser.run(warns).bool == false }
        #expect(try shelf.titles("favs") == [] && browser.texts("#toast") == [""])

        try browser.open("#/add")
        try browser.type("[ti:Ebb]\n[ar:Tarn]\nla", into: "[name=lyrics]")
        try browser.hold("songs")
        try browser.type(Chromium.enter, into: ".adding form .primary")
        try browser.type("Flood", into: "[name=title]")
        try browser.release()
        try browser.wait(for: "Added Ebb")
        #expect(try browser.run("return document.querySelector('[name=title]').value") == "Flood")
        #expect(try browser.faults() == [])
    }
}
