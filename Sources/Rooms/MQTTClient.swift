import CMosquitto
import Glibc
import Support

/// One connection to a broker through libmosquitto, driven by its owner's loop. It reconnects by itself.
final class MQTTClient {
    enum Event {
        /// Subscriptions do not outlast a connection, so they are made again on each of these.
        case connected
        case subscribed, subscriptionRefused
        case message(topic: String, payload: [UInt8], isRetained: Bool, received: Double)
    }

    private static let keepAliveSeconds: Int32 = 5
    /// On a slow link, the answer to a ping waits behind the parts of a track.
    private static let keepAliveSecondsForTracks: Int32 = 60
    private static let refusedSubscription: Int32 = 0x80
    private static let connectTimeLimit: Double = 6
    private static let retrySeconds: Double = 0.5
    private static let mostPacketsAtOnce: Int = 200
    /// MQTT's codes for bad credentials and for no authorization.
    private static let credentialRefusals: Set<Int32> = [4, 5]

    private static let library: Result<MosquittoFunctions, Failure> = {
        var functions = MosquittoFunctions()
        if let reason = shelf_load_mosquitto(&functions) {
            return .failure(
                Failure("use rooms", lacking: "libmosquitto", String(cString: reason), package: "libmosquitto1"))
        }
        _ = functions.mosquitto_lib_init()
        return .success(functions)
    }()

    /// Random and never published, since a broker's access rules tie a listener's topics to it.
    let id: String
    private(set) var isConnected: Bool = false
    private let address: BrokerAddress
    private let will: (topic: String, retains: Bool)?
    private let mqtt: MosquittoFunctions
    private let keepAlive: Int32
    /// The one in use comes first.
    private var routes: [Route]
    private var handle: OpaquePointer?
    private var events: [Event] = []
    private var nextAttempt: Deadline = Deadline(in: 0)
    /// The first thing that went wrong with this attempt to connect.
    private var error: ConnectionError?
    private var wasRefused: Bool = false

    /// Returns once the broker has accepted the connection.
    /// - Parameter will: Where the broker publishes an empty message if this process dies.
    init(
        _ address: BrokerAddress, id: String = "shelf-" + .randomHex(bytes: 8),
        will: (topic: String, retains: Bool)? = nil, carriesTracks: Bool = false
    ) throws(Failure) {
        self.address = address
        self.id = id
        self.will = will
        mqtt = try Self.library.get()
        keepAlive = carriesTracks ? Self.keepAliveSecondsForTracks : Self.keepAliveSeconds
        routes = try Route.all(to: address, within: 2 * Self.connectTimeLimit)
        try connectByFirstWorkingRoute()
        // The name may stand for another address by the time that the connection is lost.
        if !address.isSecure && !routes.contains(Route(host: address.host)) { routes.append(Route(host: address.host)) }
    }

    deinit {
        let deadline = Deadline(in: 1)
        while isConnected && isBusy && !deadline.hasPassed { pump(waiting: 0.02) }
        if isConnected { _ = mqtt.mosquitto_disconnect(handle) }
        drop()
    }

    /// Whether bytes have come that `takeEvents` has yet to read.
    var hasInput: Bool { !Descriptor.ready(among: [], or: socket, within: 0).isEmpty }

    var socket: Int32? { handle.map { mqtt.mosquitto_socket($0) }.flatMap { $0 < 0 ? nil : $0 } }

    /// Whether something that was published has yet to leave.
    var isBusy: Bool { handle.map { mqtt.mosquitto_want_write($0) } ?? false }

    /// How soon `takeEvents` should be called even if the socket says nothing.
    var pollTimeout: Double { !events.isEmpty ? 0 : isBusy ? 0.002 : isConnected ? 0.5 : 0.05 }

    func subscribe(to topic: String) { if isConnected { _ = mqtt.mosquitto_subscribe(handle, nil, topic, 0) } }
    func unsubscribe(from topic: String) { if isConnected { _ = mqtt.mosquitto_unsubscribe(handle, nil, topic) } }

    /// Nothing is queued while the broker is away: every message of the protocol is repeated anyway.
    func publish(_ payload: [UInt8], to topic: String, retained: Bool = false) {
        if isConnected {
            _ = mqtt.mosquitto_publish(handle, nil, topic, Int32(clamping: payload.count), payload, 0, retained)
        }
    }

    func takeEvents(waiting seconds: Double = 0) -> [Event] {
        if !isConnected && nextAttempt.hasPassed {
            routes = Array(routes.dropFirst() + routes.prefix(1))
            connect()
        }
        pump(waiting: events.isEmpty ? seconds : 0)
        for _ in 0..<Self.mostPacketsAtOnce {
            let count = events.count
            pump(waiting: 0)
            if events.count == count { break }
        }
        defer { events = [] }
        return events
    }

    /// Drops whatever is queued in either direction.
    func reconnect() {
        events = []
        connect()
    }

    private func connectByFirstWorkingRoute() throws(Failure) {
        let patience: Double = max(2, Self.connectTimeLimit / Double(max(1, routes.count)))
        var reason: ConnectionError = .unknownHost
        for _ in routes.prefix(8) {
            let deadline = Deadline(in: patience)
            connect()
            while !isConnected && handle != nil && !deadline.hasPassed {
                try Cancellation.check()
                pump(waiting: 0.05)
            }
            if isConnected { return }
            if !reason.isFromBroker { reason = error ?? .silent }
            routes = Array(routes.dropFirst() + routes.prefix(1))
        }
        throw reason.failure(at: address)
    }

    private func pump(waiting seconds: Double) {
        guard let handle else {
            _ = Descriptor.ready(among: [], within: seconds)
            return
        }
        let code = mqtt.mosquitto_loop(handle, Int32(seconds * 1000), 1)
        if code != MOSQ_ERR_SUCCESS.rawValue || wasRefused { fail(code) }
    }

    private func connect() {
        drop()
        error = nil
        wasRefused = false
        nextAttempt = Deadline(in: Self.connectTimeLimit)
        handle = mqtt.mosquitto_new(id, true, Unmanaged.passUnretained(self).toOpaque())
        guard handle != nil else { return fail(MOSQ_ERR_NOMEM.rawValue) }
        installCallbacks()
        _ = mqtt.mosquitto_int_option(handle, MOSQ_OPT_TCP_NODELAY, 1)
        var code = address.user.map { mqtt.mosquitto_username_pw_set(handle, $0, address.password) } ?? 0
        if code == 0, let will { code = mqtt.mosquitto_will_set(handle, will.topic, 0, nil, 0, will.retains) }
        if code == 0 && address.isSecure {
            // The certificate and the host's name are both checked, which is the library's default.
            code = mqtt.mosquitto_tls_set(
                handle, Environment["SSL_CERT_FILE"], Environment["SSL_CERT_DIR"] ?? "/etc/ssl/certs", nil, nil, nil)
        }
        if code == 0, let route = routes.first {
            code = mqtt.mosquitto_connect_bind_async(
                handle, route.host, Int32(address.port), keepAlive, route.localAddress)
        }
        if code != 0 { fail(code) }
    }

    private func installCallbacks() {
        mqtt.mosquitto_connect_callback_set(handle) { _, context, code in
            guard let client = MQTTClient.owner(context) else { return }
            guard code == 0 else {
                client.wasRefused = true
                client.error = MQTTClient.credentialRefusals.contains(code) ? .unauthorised : .turnedAway
                return
            }
            client.isConnected = true
            client.events.append(.connected)
        }
        mqtt.mosquitto_subscribe_callback_set(handle) { _, context, _, count, granted in
            let isRefused: Bool = count > 0 && granted?.pointee == MQTTClient.refusedSubscription
            MQTTClient.owner(context)?.events.append(isRefused ? .subscriptionRefused : .subscribed)
        }
        mqtt.mosquitto_log_callback_set(handle) { _, context, level, text in
            guard level == MOSQ_LOG_ERR, let text, let client = MQTTClient.owner(context) else { return }
            // A failed handshake comes back as a system error. Only the log, which OpenSSL's errors go to, tells it.
            let detail: String = String(cString: text)
            client.error = client.error ?? (client.address.isSecure ? .tls(detail) : .transport(detail))
        }
        mqtt.mosquitto_message_callback_set(handle) { _, context, message in
            guard let message = message?.pointee, let topic = message.topic, message.payloadlen <= Wire.chunkSize else {
                return
            }
            let payload = Array(
                UnsafeRawBufferPointer(
                    start: message.payload, count: message.payload == nil ? 0 : Int(message.payloadlen)))
            MQTTClient.owner(context)?.events.append(
                .message(
                    topic: String(cString: topic), payload: payload, isRetained: message.retain, received: Deadline.now)
            )
        }
    }

    private static func owner(_ context: UnsafeMutableRawPointer?) -> MQTTClient? {
        context.map { Unmanaged<MQTTClient>.fromOpaque($0).takeUnretainedValue() }
    }

    private func fail(_ code: Int32) {
        let detail: String = mqtt.mosquitto_strerror(code).map { String(cString: $0) } ?? ""
        error = error ?? (code == MOSQ_ERR_TLS.rawValue ? .tls(detail) : .transport(detail))
        drop()
        nextAttempt = Deadline(in: Self.retrySeconds)
    }

    private func drop() {
        if let handle { mqtt.mosquitto_destroy(handle) }
        handle = nil
        isConnected = false
    }
}
