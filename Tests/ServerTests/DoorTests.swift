import Support
import TestSupport
import Testing

@testable import Server

@Suite struct DoorTests {
    private static let favour = "PUT /api/items/1/favourite"
    private static let yes = Array(#"{"favourite":true}"#.utf8)

    private func stocked() throws -> Served {
        let shelf = try ShelfProgram()
        try shelf.importBook("Tide Tables", pages: ["low water"])
        return try Served(shelf)
    }

    @Test func everyRouteButThePageNeedsThePassword() throws {
        let served = try stocked()
        for route in Route.all where !["", "page", "sign-out", "kosync"].contains(route.pattern.first ?? "") {
            let line = "\(route.method) /" + route.pattern.joined(separator: "/").replacing("*", with: "1")
            let answer = try served.send(line)
            #expect(route.isPublicDescription ? !answer.text.contains("Tide") : answer.status == 401, "\(line)")
        }
        #expect(try served.send("GET /api/items/1").headers["www-authenticate"]?.hasPrefix("Basic realm") == true)
        #expect(try served.send("GET /api/items/1", headers: Served.basic("tide")).status == 401)
        #expect(try served.send("GET /api/items/1", headers: Served.basic("")).status == 401)
        #expect(try served.ask("GET /api/items/1").json == served.shelf.json("show", "1"))
        #expect(try served.send("GET /nothing").status == 401 && served.ask("GET /nothing").status == 404)
        #expect(try served.ask("POST /api/holdings").headers["allow"] == "GET")
    }

    @Test func aSignInOutlastsTheServerUntilThePasswordChanges() throws {
        var served = try stocked()
        let form = try served.send("POST /", body: Array("password=tide%20and+rope".utf8))
        #expect(form.status == 303 && form.headers["set-cookie"]?.contains("HttpOnly; SameSite=Lax") == true)
        let cookie = try served.signIn()
        served = try Served(served.shelf, password: nil)
        #expect(try served.send("GET /api/holdings", headers: cookie).text == #"{"books":1}"#)
        try served.shelf.json("config", "serve-password", "another")
        #expect(try served.send("GET /api/holdings", headers: cookie).status == 401)
        #expect(try served.ask("GET /api/holdings").status == 401)
        try served.shelf.json("config", "serve-password", Served.password)
        #expect(try served.send("GET /api/holdings", headers: cookie).status == 401)
    }

    @Test func aPasswordThatIsChangedByHandOrRemovedEndsSignInsToo() throws {
        let served = try stocked()
        let cookie = try served.signIn()
        for settings in [#"{"serve-password":"new"}"#, #"{"serve-password":""}"#, "{}", "{"] {
            try served.shelf.scratch.write("library/settings.json", settings)
            for headers in [cookie, Served.basic, Served.basic("")] {
                #expect(try served.send("GET /api/holdings", headers: headers).status != 200, "\(settings)")
            }
        }
    }

    @Test func aSignInCountsBesideAnotherPasswordThatTheBrowserSends() throws {
        let served = try stocked()
        let both = try served.signIn().merging(Served.basic("the proxy's")) { $1 }
        func status(_ headers: [String: String]) throws -> Int {
            try served.send(Self.favour, headers: both.merging(headers) { $1 }, body: Self.yes).status
        }
        #expect(try served.send("GET /api/holdings", headers: both).status == 200)
        #expect(try status([:]) == 401 && status(["Origin": "http://127.0.0.1:1"]) == 403)
        #expect(try status(["Origin": served.url]) == 200 && status(Served.basic) == 200)
    }

    @Test func signingOutEndsOnlyThatSignIn() throws {
        let served = try stocked()
        let (phone, laptop) = (try served.signIn(), try served.signIn())
        #expect(try served.send("POST /sign-out", headers: phone).status == 303)
        #expect(try served.send("GET /api/holdings", headers: phone).status == 401)
        #expect(try served.send("GET /api/holdings", headers: laptop).status == 200)
    }

    @Test func aChangeNeedsThePagesOwnOrigin() throws {
        let served = try stocked()
        let cookie = try served.signIn()
        func status(_ credentials: [String: String], _ headers: [String: String]) throws -> Int {
            try served.send(Self.favour, headers: credentials.merging(headers) { $1 }, body: Self.yes).status
        }
        for foreign in [["Origin": "http://127.0.0.1:1"], ["Origin": "null"], ["Sec-Fetch-Site": "same-site"]] {
            #expect(try status(cookie, foreign) == 403 && status(Served.basic, foreign) == 403)
        }
        #expect(try status(cookie, [:]) == 403)
        #expect(try served.shelf.titles("favs") == [])
        #expect(try status(cookie, ["Origin": served.url]) == 200 && status(Served.basic, [:]) == 200)
        let proxied = [
            "Origin": "https://home.example", "X-Forwarded-Host": "home.example", "X-Forwarded-Proto": "https",
        ]
        #expect(try status(cookie, proxied) == 200)
        #expect(try served.shelf.titles("favs") == ["Tide Tables"])
    }

    @Test func wrongGuessesAreSlowedAndASignInIsNot() throws {
        let served = try stocked()
        let cookie = try served.signIn()
        let start = Deadline.now
        for guess in 1...6 {
            #expect(try served.send("GET /api/holdings", headers: Served.basic("\(guess)")).status == 401)
        }
        #expect(try served.ask("GET /api/holdings").status == 200)
        #expect(Deadline.now - start >= 3.75)
        // Many at once get no more turns than one after another.
        let sockets = try (7...20).map { guess in
            let socket = try Loopback.connect(to: served.port)
            let credentials = Served.basic("\(guess)")["Authorization"] ?? ""
            try socket.write("GET /api/holdings HTTP/1.1\r\nHost: a\r\nAuthorization: \(credentials)\r\n\r\n")
            return socket
        }
        #expect(try served.send("GET /api/holdings", headers: cookie).status == 200)
        #expect(try sockets.map { try Answer(from: $0).status }.contains(429))
    }

    @Test func theFormSignsInARealBrowser() throws {
        let browser = try Chromium(stocked(), signsIn: false)
        try browser.open("?#/somewhere")
        try browser.type("wrong" + Chromium.enter, into: "[type=password]")
        try browser.wait(for: "That is not the password.")
        try browser.type(Served.password + Chromium.enter, into: "[type=password]")
        try browser.wait(for: "Not here", in: "h1")
        #expect(try browser.run("return location.hash + document.cookie") == "#/somewhere")
        #expect(try browser.faults() == [])
    }

    @Test func everyFileOfThePageIsInTheExecutable() throws {
        let folder = Project.root.appending("Sources/Server/Page")
        var walk = FolderWalk()
        try walk.enter(folder)
        #expect(Set(walk.files.compactMap { $0.relative(to: folder)?.text }) == Set(PageFile.all.keys))
        for (name, file) in PageFile.all {
            #expect(try file.bytes == folder.appending(name).read(limit: .list), "\(name)")
        }
    }
}

extension Route {
    /// Some reading apps fetch it without credentials.
    fileprivate var isPublicDescription: Bool { pattern == ["opds", "search.xml"] }
}
