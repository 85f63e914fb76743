import LibraryStore
import Model
import Support
import Synchronization
import TextTools

/// Says who may use the library over a network. Any thread may ask it.
///
/// The password is read for each question, so a change of it counts at once, from whichever process.
package final class Doorkeeper: Sendable {
    package enum Guess {
        case password(String)
        /// As KOReader sends it.
        case md5(String)
    }

    package enum Verdict { case right, wrong, tooMany }

    package static let signInSeconds: Int = 365 * 86_400
    private static let mostSignIns: Int = 100

    private let folder: LibraryFolder
    private let pacer: GuessPacer = GuessPacer()
    /// Those that could not be written down, as in a read-only library.
    private let unwritten: Mutex<[String]> = Mutex([])

    package init(of folder: LibraryFolder) { self.folder = folder }

    /// It waits while that client is being slowed.
    package func judge(_ guess: Guess, from client: Int) throws -> Verdict {
        let (given, right): (String, String?) =
            switch guess {
            case .password(let text): (text, password)
            case .md5(let hex): (hex.lowercased(), password.map(KOReaderID.of(text:)))
            }
        // A phone's keyboard puts a space after a word.
        let bare: String = Digest.of(given.last == " " ? String(given.dropLast()) : given)
        // Digests are all of one length, so the time tells nothing of the password's.
        let digest: String = Digest.of(given)
        return try pacer.judge(digest, from: client) {
            guard let wanted = right.map({ Digest.of($0) }) else { return false }
            // Both are always compared.
            return [digest, bare].map { Digest.isSame(wanted, $0) }.contains(true)
        }
    }

    /// Returns a token. Only a digest of it and the password is kept, so another password fits no token.
    package func signIn() -> String {
        let token: String = String.randomHex(bytes: 32)
        guard let record = record(of: token) else { return token }
        do {
            try folder.signIns.createFolder(permissions: 0o700)
            try record.writeAtomically([], permissions: 0o600)
            let records: [(Int, Path)] = try folder.signIns.children().map { ($0.status?.modified ?? 0, $0) }
            for old in records.sorted(by: >).dropFirst(Self.mostSignIns) { try old.1.remove() }
        } catch {
            unwritten.withLock { $0 = $0.suffix(Self.mostSignIns - 1) + [record.name] }
        }
        return token
    }

    package func isSignedIn(_ token: String) -> Bool {
        guard let record = record(of: token) else { return false }
        guard let made = record.status?.modified else { return unwritten.withLock { $0.contains(record.name) } }
        return Timestamp.now.seconds - made / 1_000_000_000 < Self.signInSeconds
    }

    package func signOut(_ token: String) throws {
        guard let record = record(of: token) else { return }
        unwritten.withLock { $0.removeAll { $0 == record.name } }
        if record.exists { try record.remove() }
    }

    /// With none, nobody is let in.
    private var password: String? { ((try? Settings(in: folder)) ?? Settings())[.servePassword]?.nonEmpty }

    private func record(of token: String) -> Path? {
        password.map { folder.signIns.appending(Digest.of(Digest.of(token) + $0)) }
    }
}

extension LibraryFolder {
    var signIns: Path { path.appending("run/sign-ins") }
}
