import Glibc

/// An error for a person: what failed, why, and what to do. Callers and tests match on `kind`.
///
///     Failure(.notFound, "read page 9", because: "the book has 4 pages", remedy: "Give a page from 1 to 4.")
package struct Failure: Error, CustomStringConvertible, Sendable {
    package enum Kind: String, Sendable {
        case usage, notFound, ambiguous, duplicate, invalid, limit, locked
        case file, storage, damaged, network, program, cancelled
    }

    package let kind: Kind
    /// Completes "Could not …".
    package let action: String
    package let reason: String
    /// One or more whole sentences.
    package let remedy: String
    /// The database at fault, for a caller that uses several and can rebuild one of them.
    package let file: Path?

    package init(_ kind: Kind, _ action: String, because reason: String, remedy: String, file: Path? = nil) {
        self.kind = kind
        self.action = action
        self.reason = reason
        self.remedy = remedy
        self.file = file
    }

    /// A failed system call on a file.
    package init(_ action: String, errno code: Int32) {
        let remedy: String =
            switch code {
            case ENOENT, ENOTDIR: "Check the path, and that its drive is mounted."
            case EACCES, EPERM, EROFS: "Check its permissions, or choose another place."
            case ENOSPC, EDQUOT, EFBIG: "Free some space on that disk and try again."
            case EISDIR: "Name a file, not a folder."
            case EMFILE, ENFILE, ENOMEM: "Close some programs and try again."
            case EIO: "Check that its drive is connected and sound."
            case ENAMETOOLONG: "Choose a shorter name."
            default: "Check the path and try again."
            }
        self.init(code == ENOENT ? .notFound : .file, action, because: Self.describe(errno: code), remedy: remedy)
    }

    /// Any error as a `Failure`.
    package init(_ error: any Error) {
        self = error as? Failure ?? Failure(.program, "go on", because: "\(error)", remedy: "Try again.")
    }

    /// The action of a refusal that fits many requests. A front end puts the request's name in its place.
    package static let unnamedAction: String = "do that"

    package static let cancelled: Failure = Failure(.cancelled, "finish", because: "it was cancelled", remedy: "")

    package static func exists(_ file: Path) -> Failure {
        Failure(
            .file, "write \(file)", because: "it exists already",
            remedy: "Add --force to replace it, or choose another place with --output.")
    }

    package var description: String {
        kind == .cancelled ? "Cancelled." : "Could not \(action): \(reason)." + (remedy.isEmpty ? "" : "\n\(remedy)")
    }

    /// The same cause, as the reason why something else failed.
    package func during(_ action: String) -> Failure {
        Failure(kind, action, because: reason, remedy: remedy, file: file)
    }

    package func isDamage(to database: Path) -> Bool { kind == .damaged && file == database }

    /// For work on one of many things: its own failure is returned, while Ctrl-C ends the whole.
    package static func catching<Value>(_ work: () throws -> Value) throws -> Result<Value, Failure> {
        do {
            return .success(try work())
        } catch let failure as Failure where failure.kind != .cancelled {
            return .failure(failure)
        }
    }

    package static func describe(errno code: Int32) -> String {
        String(cString: strerror(code)).lowercased()
    }
}
