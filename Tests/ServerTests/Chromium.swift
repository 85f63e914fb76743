import Support
import TestSupport

/// A real Chromium, driven through chromedriver. It can resolve no name, so it reaches only the server on loopback.
final class Chromium {
    struct Refused: Error {
        let command: String
        let reason: String
    }

    static let enter = "\u{E007}"

    let served: Served
    private let port: UInt16
    private let driver: ChildProcess
    private var session = ""

    /// At the form, unless it `signsIn`.
    init(_ served: Served, width: Int = 390, height: Int = 800, signsIn: Bool = true) throws {
        self.served = served
        port = try Loopback.freePort()
        let home = served.shelf.scratch.path.text
        driver = try ChildProcess(
            Environment.program(named: "chromedriver") ?? Path("chromedriver"), ["--port=\(port)"],
            environment: served.shelf.environment.merging(["XDG_CONFIG_HOME": home, "TMPDIR": home]) { $1 })
        try waitUntil { (try? Answer(to: "GET /status", port: port))?.json["value"]["ready"].bool == true }
        let options: JSON = [
            "args": JSON([
                "--headless=new", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-background-networking",
                "--disable-component-update", "--mute-audio",
            ])
        ]
        let wishes: JSON = ["goog:chromeOptions": options, "goog:loggingPrefs": ["browser": "SEVERE"]]
        session = try "/" + (command("POST", "", ["capabilities": ["alwaysMatch": wishes]])["sessionId"].string ?? "")
        try devTools(
            "Emulation.setDeviceMetricsOverride",
            ["width": JSON(width), "height": JSON(height), "deviceScaleFactor": JSON(1), "mobile": JSON(width < 600)])
        try open("")
        guard signsIn else { return }
        try type(Served.password + Self.enter, into: "[type=password]")
        try find("#view > *")
    }

    deinit {
        _ = try? command("DELETE", "")
        driver.stop()
    }

    /// - Parameter hash: Such as `#/books`.
    func open(_ hash: String) throws { try command("POST", "/url", ["url": JSON("\(served.url)/\(hash)")]) }

    func back() throws { try command("POST", "/back", [:]) }

    /// Waits for an element, and returns its path for `command`.
    @discardableResult
    func find(_ selector: String, line: Int = #line) throws -> String {
        let query: JSON = ["using": "css selector", "value": JSON(selector)]
        let id = try eventually(line: line) {
            try command("POST", "/elements", query).list.first?.members?.first?.value.string
        }
        return "/element/" + id
    }

    func click(_ selector: String, line: Int = #line) throws {
        do {
            try command("POST", find(selector, line: line) + "/click", [:])
        } catch let refusal as Refused where refusal.reason.hasPrefix("element click intercepted") {
            // The driver takes what lies under a fixed bar for in view. A person would scroll.
            try run("document.querySelector(arguments[0]).scrollIntoView({ block: 'nearest' })", JSON(selector))
            try command("POST", find(selector, line: line) + "/click", [:])
        }
    }

    func type(_ keys: String, into selector: String, line: Int = #line) throws {
        try command("POST", find(selector, line: line) + "/value", ["text": JSON(keys)])
    }

    /// Of all that match now.
    func texts(_ selector: String) throws -> [String] {
        try run("return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent)", JSON(selector))
            .strings
    }

    func wait(for text: String, in selector: String = "body", line: Int = #line) throws {
        try waitUntil(line: line) { try texts(selector).contains { $0.contains(text) } }
    }

    @discardableResult
    func run(_ script: String, _ arguments: JSON...) throws -> JSON {
        try command("POST", "/execute/sync", ["script": JSON(script), "args": .array(arguments)])
    }

    /// Exceptions and breaches of the page's policy since the last call. A request that was refused is none.
    func faults() throws -> [String] {
        try command("POST", "/se/log", ["type": "browser"]).list.filter { $0["source"].string != "network" }
            .compactMap { $0["message"].string }
    }

    func devTools(_ name: String, _ parameters: JSON) throws {
        try command("POST", "/goog/cdp/execute", ["cmd": JSON(name), "params": parameters])
    }

    @discardableResult
    func command(_ method: String, _ path: String, _ body: JSON? = nil) throws -> JSON {
        let answer = try Answer(
            to: "\(method) /session\(session)\(path)", port: port, body: body.map { Array($0.text.utf8) } ?? [])
        guard answer.status == 200 else {
            throw Refused(command: path, reason: answer.json["value"]["message"].string ?? "")
        }
        return answer.json["value"]
    }
}
