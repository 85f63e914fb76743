import ShelfApp
import Support

/// What KOReader's own server calls a failure.
enum SyncCode: Int {
    case other = 2000
    case credentials = 2001
    case badFields = 2003
    case noDocument = 2004
    case registrationClosed = 2005

    var status: Int {
        switch self {
        case .other: 500
        case .credentials: 401
        case .registrationClosed: 402
        case .badFields, .noDocument: 403
        }
    }
}

extension Refusal {
    init(_ code: SyncCode, _ message: String) {
        self.init(code.status, message)
        self.code = code
    }

    /// For a path that no route has. KOReader shows a message only with the status of a failed login or registration.
    init(misdirected request: Request) {
        let advice: String = "The custom sync server must be the address that `serve` prints, which ends in /kosync."
        switch Array(request.path.suffix(2)) {
        case ["users", "auth"]: self.init(.credentials, advice)
        case ["users", "create"]: self.init(.registrationClosed, advice)
        default: self.init(404, "Progress sync has nothing at this address. " + advice)
        }
    }

    /// Gives whatever `work` throws a code.
    static func coded<Value>(_ work: () throws -> Value) throws(Refusal) -> Value {
        do { return try work() } catch {
            var refusal: Refusal = Refusal(error)
            if refusal.status == 400 { throw Refusal(.badFields, refusal.message) }
            refusal.code = refusal.code ?? .other
            throw refusal
        }
    }
}

extension Request {
    /// Whether it is meant for progress sync, if only by a KOReader that was given the wrong address.
    var isKOReaders: Bool { path.first == "kosync" || headers["accept"] == "application/vnd.koreader.v1+json" }
}

extension Door {
    static let koreaderAdvice: String =
        "Give any user name, with the password that `shelf config serve-password` shows on the computer."

    func checkKOReader(_ request: Request) throws {
        guard let key = request.headers["x-auth-key"]?.nonEmpty else {
            throw Refusal(.credentials, "Log in first. " + Self.koreaderAdvice)
        }
        guard try admits(.md5(key), from: request) else {
            throw Refusal(.credentials, "The password is wrong. " + Self.koreaderAdvice)
        }
    }
}
