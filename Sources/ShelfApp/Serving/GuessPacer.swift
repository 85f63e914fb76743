import Support
import Synchronization

/// Slows a client that has guessed wrongly. Its right guesses wait too, or it would not have to wait for the answer.
final class GuessPacer: Sendable {
    private struct Record {
        /// Each counts once, so that a device with an old password does not slow all behind the same proxy.
        var wrongGuesses: [String] = []
        var lastWrong: Double = 0

        var nextTurn: Double { lastWrong + (pauses[safe: wrongGuesses.count] ?? longestPause) }
    }

    /// In seconds, by the number of wrong guesses.
    private static let pauses: [Double] = [0, 0, 0, 0.25, 0.5, 1]
    private static let longestPause: Double = 2
    private static let longestWait: Double = 5
    private static let forgottenAfter: Double = 900
    private static let mostClients: Int = 4096

    private let records: Mutex<[Int: Record]> = Mutex([:])

    func judge(_ guess: String, from client: Int, isRight: () -> Bool) throws -> Doorkeeper.Verdict {
        let deadline: Deadline = Deadline(in: Self.longestWait)
        while !deadline.hasPassed {
            if let verdict = records.withLock({ Self.turn(of: guess, from: client, &$0, isRight) }) { return verdict }
            try Cancellation.sleep(seconds: 0.05)
        }
        return .tooMany
    }

    /// Nil before the client's turn.
    private static func turn(of guess: String, from client: Int, _ records: inout [Int: Record], _ isRight: () -> Bool)
        -> Doorkeeper.Verdict?
    {
        let now: Double = Deadline.now
        var record: Record = records[client].flatMap { now - $0.lastWrong < forgottenAfter ? $0 : nil } ?? Record()
        guard now >= record.nextTurn else { return nil }
        if isRight() { return .right }
        guard !record.wrongGuesses.contains(guess) else { return .wrong }
        record.wrongGuesses = record.wrongGuesses.suffix(15) + [guess]
        record.lastWrong = now
        records[client] = record
        if records.count > mostClients, let oldest = records.min(by: { $0.value.lastWrong < $1.value.lastWrong }) {
            records[oldest.key] = nil
        }
        return .wrong
    }
}
