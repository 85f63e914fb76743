import Glibc
import Support

/// A `mosquitto` of the DJ's own, as a child that ends with the thread that started it.
final class PrivateBroker {
    private static let startTimeLimit: Double = 5

    /// Listeners may write only their own presence, which holds their vote and their clock request.
    private static let listenerRules: String = """
        pattern read shelf/rooms/+
        pattern read shelf/room/+/track/#
        pattern read shelf/room/+/clock/%c
        pattern write shelf/room/+/listener/%c
        """

    let forDJ: BrokerAddress
    let forListeners: BrokerAddress
    private let folder: Path
    private var process: ChildProcess?
    private var nextRestart: Deadline = Deadline(in: 0)

    /// - Parameter isOpenToNetwork: Listen beyond loopback, and so ask for a password.
    init(in folder: Path, isOpenToNetwork: Bool) throws {
        let port = try Network.freePort()
        self.folder = folder
        forDJ = BrokerAddress(host: "127.0.0.1", port: port, user: "dj", password: .randomHex(bytes: 16))
        forListeners =
            isOpenToNetwork
            ? BrokerAddress(
                host: Network.ownAddress ?? "127.0.0.1", port: port, user: "guest", password: .randomHex(bytes: 8))
            : BrokerAddress(host: "127.0.0.1", port: port)
        try writeConfiguration(isOpenToNetwork: isOpenToNetwork)
        try start()
    }

    deinit {
        process?.stop(grace: 1)
        try? folder.remove()
    }

    /// Connects as the DJ, once the broker is up.
    func connect(will: (topic: String, retains: Bool)) throws -> MQTTClient {
        let deadline = Deadline(in: Self.startTimeLimit)
        while true {
            do { return try MQTTClient(forDJ, will: will) } catch {
                guard error.kind == .network else { throw error }
                guard process?.poll() == nil, !deadline.hasPassed else {
                    throw Failure(
                        .program, "open a room", because: "mosquitto would not start",
                        remedy: "Check that it runs, or set `config broker`.")
                }
                usleep(10_000)
            }
        }
    }

    /// Starts it again, at the same address, if it has died.
    func keepRunning() {
        guard process?.poll() != nil, nextRestart.hasPassed else { return }
        nextRestart = Deadline(in: 1)
        try? start()
    }

    private func start() throws {
        let arguments = [
            "--pdeathsig", "KILL", try Self.program("mosquitto").text, "-c", folder.appending("mosquitto.conf").text,
        ]
        process = try ChildProcess(Self.program("setpriv", package: "util-linux"), arguments)
    }

    private func writeConfiguration(isOpenToNetwork: Bool) throws {
        _ = try Self.program("mosquitto")
        try folder.remove()
        try folder.createFolder(permissions: 0o700)
        let passwords = folder.appending("passwords")
        let rules = folder.appending("rules")
        let accounts = [forDJ, forListeners].compactMap { account in
            account.user.map { "\($0):\(account.password ?? "")\n" }
        }
        try passwords.writeAtomically(accounts.joined().utf8, permissions: 0o600)
        guard try ChildProcess(Self.program("mosquitto_passwd"), ["-U", passwords.text]).wait() == .exited(0) else {
            throw Failure(
                .program, "open a room", because: "mosquitto_passwd failed",
                remedy: "Check that mosquitto is whole, or set `config broker`.")
        }
        try rules.writeAtomically("\(Self.listenerRules)\nuser dj\ntopic readwrite shelf/#\n".utf8, permissions: 0o600)
        // "user root" only stops a mosquitto started by root from changing user, which would undo --pdeathsig.
        let configuration = """
            user root
            listener \(forDJ.port) \(isOpenToNetwork ? "0.0.0.0" : "127.0.0.1")
            allow_anonymous \(!isOpenToNetwork)
            password_file \(passwords.text)
            acl_file \(rules.text)
            max_packet_size \(Wire.chunkSize + 1024)
            set_tcp_nodelay true
            log_dest none

            """
        try folder.appending("mosquitto.conf").writeAtomically(configuration.losslessBytes, permissions: 0o600)
    }

    private static func program(_ name: String, package: String = "mosquitto") throws(Failure) -> Path {
        guard let program = Environment.program(named: name) else {
            throw Failure(
                .program, "open a room", because: "\(name) is not installed",
                remedy: "Install it with `sudo apt install \(package)`, or set `config broker`.")
        }
        return program
    }
}
