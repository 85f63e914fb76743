import Database
import Model
import Support
import TextTools

/// Why LRCLIB gave a track no words.
package struct LyricsAnswer: Equatable, Sendable {
    package enum Kind: String, Sendable { case instrumental, unknown, doubtful }

    /// People add to LRCLIB all the time, so only an instrumental is one for good.
    private static let daysValid: Int = 30

    package let kind: Kind
    /// What is in doubt, such as `LRCLIB's is 4:10 long, and yours 3:07`.
    package let reason: String?
    package let time: Timestamp

    package init(_ kind: Kind, because reason: String? = nil, at time: Timestamp = .now) {
        self.kind = kind
        self.reason = reason
        self.time = time
    }

    /// An answer from the far future, given under a wrong clock, has run out too.
    package var stands: Bool {
        kind == .instrumental
            || abs(Double(Timestamp.now.seconds) - Double(time.seconds)) < Double(Self.daysValid * 86_400)
    }
}

extension Item {
    /// Names all that LRCLIB is told of a track. So an answer outlasts a move, but not a retagging.
    var lyricsQuestion: String {
        let length: String = song?.duration.map { "\($0.rounded())" } ?? ""
        let parts: [String] = [title.folded, song?.artist.nameKey ?? "", albumKey, length]
        return String(Digest.of(parts.joined(separator: "\n")).prefix(32))
    }
}

/// What is remembered here is no change of the user's, and no undo step covers it.
extension Library {
    /// The last one, however old.
    package func lyricsAnswer(for track: Item) throws -> LyricsAnswer? {
        let rows: [LyricsAnswer?] = try database.rows(
            "SELECT answer, reason, answered FROM lyrics_answer WHERE question = \(track.lyricsQuestion)"
        ) { row in
            row.optionalText(0).flatMap(LyricsAnswer.Kind.init).map {
                LyricsAnswer($0, because: row.optionalText(1), at: Timestamp(seconds: row.int(2)))
            }
        }
        return rows.first ?? nil
    }

    /// Whether or not an answer came.
    package func lastAsked(forLyricsOf track: Item) throws -> Timestamp? {
        try database.int("SELECT asked FROM lyrics_answer WHERE question = \(track.lyricsQuestion)")
            .map(Timestamp.init(seconds:))
    }

    /// - Parameter answer: Nil if the service failed, which leaves an earlier answer as it is.
    package func remember(_ answer: LyricsAnswer?, for track: Item) throws {
        let question: String = track.lyricsQuestion
        try write {
            guard let answer else {
                return try database.run(
                    """
                    INSERT INTO lyrics_answer (question, asked) VALUES (\(question), \(Timestamp.now.seconds))
                    ON CONFLICT DO UPDATE SET asked = excluded.asked
                    """)
            }
            try database.run(
                """
                INSERT OR REPLACE INTO lyrics_answer (question, asked, answer, reason, answered)
                VALUES (\(question), \(answer.time.seconds), \(answer.kind.rawValue), \(answer.reason),
                    \(answer.time.seconds))
                """)
        }
    }

    func forgetLyricsAnswer(for track: Item) throws {
        try database.run("DELETE FROM lyrics_answer WHERE question = \(track.lyricsQuestion)")
    }
}
