import Glibc
import Support
import TestSupport
import Testing

@Suite struct ServeCommandTests {
    @Test func theShellServesUntilItIsToldToStop() throws {
        let shelf = try ShelfProgram()
        let port = try Loopback.freePort()
        let terminal = try PseudoTerminal.shell(shelf)
        let shown = try terminal.run("serve --port \(port)")
        let password = try #require(shelf.json("config", "serve-password")["value"].string)
        #expect(password.count == 14 && shown.contains(password) && shown.contains("http://127.0.0.1:\(port)/opds"))
        #expect(shown.contains("█ ▄▄▄▄▄ █"))
        #expect(try !shelf.run("config").output.contains(password))
        #expect(try Answer(to: "GET /api/holdings", port: port, headers: Served.basic(password)).status == 200)
        #expect(try terminal.run("serve --lan").contains("already"))
        #expect(try shelf.run("serve", "--port", String(port)).errors.contains("another program has it"))
        #expect(try terminal.run("serve stop").contains("Stopped serving."))
        #expect(throws: Loopback.NoConnection.self) { try Loopback.connect(to: port) }
        #expect(try terminal.run("serve --port \(port)").contains(password))
        _ = try terminal.run("config serve-password kept-out")
        #expect(try terminal.run("serve").contains("Password       kept-out"))
        try terminal.type("quit\r")
        #expect(terminal.finish() == .exited(0))
        #expect(try !shelf.library.appending("history").contents().contains("kept-out"))
    }

    @Test func aSingleCommandFollowsWatchedFoldersUntilControlC() throws {
        let shelf = try ShelfProgram()
        try shelf.writePDF("watched/one.pdf", title: "One", pages: ["salt"])
        try shelf.json("watch", shelf.scratch["watched"].text)
        let served = try Served(shelf)
        #expect(served.printedURL == served.url)
        try shelf.writePDF("watched/two.pdf", title: "Two", pages: ["rope"])
        try waitUntil { try served.ask("GET /api/holdings").json["books"].int == 2 }
        served.process.send(SIGINT)
        #expect(served.process.wait() == .exited(0))
    }

    @Test func onlyLANListensBeyondLoopbackAndSaysThatItIsNotEncrypted() throws {
        func listens(_ served: Served, at address: String) throws -> Bool {
            let port = String(served.port, radix: 16, uppercase: true)
            return try Path("/proc/net/tcp").contents().contains(" \(address):\(port) 00000000:0000 0A")
        }
        let (own, shared) = (try Served(ShelfProgram()), try Served(ShelfProgram(), flags: ["--lan"]))
        #expect(try listens(own, at: "0100007F") && own.errors == "")
        #expect(try listens(shared, at: "00000000") && shared.errors.contains("not encrypted"))
        #expect(try shared.ask("GET /api/holdings").status == 200)
    }

    @Test func aCertificateEncrypts() throws {
        let shelf = try ShelfProgram()
        for name in ["own", "other"] {
            let made = try shelf.sh(
                "cd; openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=shelf "
                    + "-addext subjectAltName=IP:127.0.0.1 -keyout \(name).key -out \(name).pem")
            try #require(made.status == 0)
        }
        let (certificate, key) = (shelf.scratch["own.pem"].text, shelf.scratch["own.key"].text)
        func errors(_ flags: String...) throws -> String { try shelf.run(["serve", "--port", "0"] + flags).errors }
        #expect(try errors("--key", key).contains("together"))
        #expect(try errors("--certificate", key, "--key", certificate).contains("no certificate"))
        #expect(
            try errors("--certificate", certificate, "--key", shelf.scratch["other.key"].text).contains("not accepted"))
        let served = try Served(shelf, flags: ["--lan", "--certificate", certificate, "--key", key])
        #expect(try served.printedURL.hasPrefix("https://") && served.errors == "")
        let request = "POST / HTTP/1.0\r\nContent-Length: 22\r\n\r\npassword=tide+and+rope"
        let answer = try shelf.run(
            ["-c", "openssl s_client -quiet -verify_return_error -CAfile ~/own.pem -connect 127.0.0.1:\(served.port)"],
            input: request, program: Path("/bin/sh"))
        #expect(answer.output.contains("SameSite=Lax; Secure"))
    }
}
