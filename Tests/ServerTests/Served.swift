import Glibc
import Support
import TestSupport

/// The real `shelf serve`, on a free port of loopback.
final class Served {
    static let password = "tide and rope"
    static let basic = basic(password)

    let shelf: ShelfProgram
    let process: ChildProcess
    let port: UInt16
    /// As it was printed.
    let printedURL: String

    init(_ shelf: ShelfProgram, flags: [String] = [], password: String? = Served.password) throws {
        self.shelf = shelf
        if let password { try shelf.json("config", "serve-password", password) }
        let (output, errors) = (try shelf.scratch.write("serve.out", ""), try shelf.scratch.write("serve.err", ""))
        process = try ChildProcess(
            Project.executable, ["serve", "--json", "--port", "0"] + flags,
            descriptors: [1: Descriptor(output, flags: O_WRONLY), 2: Descriptor(errors, flags: O_WRONLY)],
            environment: shelf.environment)
        printedURL = try eventually { (try? JSON(parsing: output.contents()))?["url"].string }
        port = printedURL.split(separator: ":").last.flatMap { UInt16($0) } ?? 0
    }

    deinit { process.stop() }

    var url: String { "http://127.0.0.1:\(port)" }
    var errors: String { get throws { try shelf.scratch["serve.err"].contents() } }

    static func basic(_ password: String) -> [String: String] {
        ["Authorization": "Basic " + Base64.encode(Array("anyone:\(password)".utf8))]
    }

    /// Without any credentials but those in `headers`.
    func send(_ line: String, headers: [String: String] = [:], body: [UInt8] = []) throws -> Answer {
        try Answer(to: line, port: port, headers: headers, body: body)
    }

    /// With the password.
    @discardableResult
    func ask(_ line: String, headers: [String: String] = [:], json: JSON? = nil) throws -> Answer {
        try send(line, headers: Self.basic.merging(headers) { $1 }, body: json.map { Array($0.text.utf8) } ?? [])
    }

    /// The Cookie header of a new sign-in.
    func signIn() throws -> [String: String] {
        let answer = try send("POST /", body: Array("password=\(Self.password.replacing(" ", with: "+"))".utf8))
        return ["Cookie": String((answer.headers["set-cookie"] ?? "").prefix { $0 != ";" })]
    }
}
