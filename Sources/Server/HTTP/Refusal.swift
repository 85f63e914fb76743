import ShelfApp
import Support

/// A request that is not carried out, and why.
struct Refusal: Error {
    static let noSuchAddress: Refusal = Refusal(404, "There is nothing at this address.")

    let status: Int
    /// Whole sentences.
    let message: String
    var headers: [String: String] = [:]
    /// Set if it goes to KOReader, which wants it in another form.
    var code: SyncCode?

    init(_ status: Int, _ message: String, headers: [String: String] = [:]) {
        self.status = status
        self.message = message
        self.headers = headers
    }

    init(_ error: any Error) {
        switch error {
        case let refusal as Refusal: self = refusal
        case let misuse as Misuse:
            self.init(400, "Could not do that: \(misuse.reason)." + (misuse.remedy.map { "\n" + $0 } ?? ""))
        case Question.password(_, let failure, _): self.init(failure)
        case Question.whichItem(let ambiguity), Question.whetherAll(let ambiguity): self.init(ambiguity.failure)
        default:
            let failure: Failure = Failure(error)
            self.init(Self.status(of: failure.kind), failure.description)
        }
    }

    private static func status(of kind: Failure.Kind) -> Int {
        switch kind {
        case .usage, .invalid, .ambiguous: 400
        case .notFound: 404
        case .duplicate: 409
        case .limit: 413
        case .locked: 423
        case .network: 502
        case .cancelled: 503
        case .file, .storage, .damaged, .program: 500
        }
    }
}
