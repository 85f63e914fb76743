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
    private let isOpenToNetwork: Bool
    private let mosquitto: Mosquitto
    private let output: ProgramOutput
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
        self.isOpenToNetwork = isOpenToNetwork
        mosquitto = try Mosquitto()
        output = try ProgramOutput()
        try writeAccessFiles()
    }

    deinit {
        process?.stop(grace: 1)
        try? folder.remove()
    }

    private var passwords: Path { folder.appending("passwords") }
    private var rules: Path { folder.appending("rules") }
    private var configuration: Path { folder.appending("mosquitto.conf") }

    /// Starts the broker, and connects to it as the DJ.
    func connect(will: (topic: String, retains: Bool)) throws -> MQTTClient {
        var complaints: [String] = []
        for access in mosquitto.accessSettings(passwords: passwords, rules: rules) {
            try writeConfiguration(access: access)
            try start()
            if let client = try connectOnceUp(will: will) { return client }
            process = nil
            complaints += output.takeLines()
        }
        throw Mosquitto.failure(of: "mosquitto", output: complaints, folder: folder)
    }

    /// Starts it again, at the same address, if it has died.
    func keepRunning() {
        guard process?.poll() != nil, nextRestart.hasPassed else { return }
        nextRestart = Deadline(in: 1)
        try? start()
    }

    /// Nil if it ends, or never listens.
    private func connectOnceUp(will: (topic: String, retains: Bool)) throws -> MQTTClient? {
        let deadline = Deadline(in: Self.startTimeLimit)
        while process?.poll() == nil && !deadline.hasPassed {
            do { return try MQTTClient(forDJ, will: will) } catch {
                guard error.kind == .network else { throw error }
            }
            try Cancellation.sleep(seconds: 0.01)
        }
        return nil
    }

    private func start() throws {
        process = try ChildProcess(
            Mosquitto.tool("setpriv", package: "util-linux"),
            ["--pdeathsig", "KILL", mosquitto.program.text, "-c", configuration.text],
            descriptors: [1: output.input, 2: output.input])
    }

    private func writeAccessFiles() throws {
        try folder.remove()
        try folder.createFolder(permissions: 0o700)
        let accounts = [forDJ, forListeners].compactMap { account in
            account.user.map { "\($0):\(account.password ?? "")\n" }
        }
        try passwords.writeAtomically(accounts.joined().utf8, permissions: 0o600)
        let hashing = try ProgramOutput.of(Mosquitto.tool("mosquitto_passwd"), ["-U", passwords.text])
        guard hashing.ending == .exited(0) else {
            throw Mosquitto.failure(of: "mosquitto_passwd", output: hashing.lines, folder: folder)
        }
        try rules.writeAtomically("\(Self.listenerRules)\nuser dj\ntopic readwrite shelf/#\n".utf8, permissions: 0o600)
    }

    private func writeConfiguration(access: String) throws {
        // "user root" only stops a mosquitto started by root from changing user, which would undo --pdeathsig.
        let text = """
            user root
            log_dest stderr
            log_type error
            \(access)
            listener \(forDJ.port) \(isOpenToNetwork ? "0.0.0.0" : "127.0.0.1")
            allow_anonymous \(!isOpenToNetwork)
            max_packet_size \(Wire.chunkSize + 1024)
            set_tcp_nodelay true

            """
        try configuration.writeAtomically(text.losslessBytes, permissions: 0o600)
    }
}
