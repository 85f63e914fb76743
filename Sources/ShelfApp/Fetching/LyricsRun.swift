import Glibc
import LibraryStore
import Listening
import Model
import Services
import Support
import TextTools

/// Looks up the lyrics that some songs lack. Each answer is committed as it comes, so it stands however the run ends.
final class LyricsRun {
    /// After so many failures in a row the service is taken to be down.
    private static let mostFailures: Int = 3
    private static let task: String = "Looking up lyrics"

    private(set) var songs: [FetchedSong] = []
    private(set) var problems: [Problem] = []
    private(set) var wasInterrupted: Bool = false
    private let retries: Bool
    private let session: Session
    private let library: Library
    private var failuresInARow: Int = 0
    private var foundCount: Int = 0

    /// It goes album by album, so that a stopped run leaves few of them half done.
    init(_ ids: [Int], retries: Bool, in session: Session) throws {
        self.retries = retries
        self.session = session
        library = try session.library
        guard !ids.isEmpty else { return }
        let worded: Set<Int> = Set(try library.songs(ids, having: "lyrics"))
        songs = try library.items(library.playingOrder(of: ids)).map {
            try standing(of: $0, hasLyrics: worded.contains($0.id))
        }
    }

    func run() throws {
        defer { session.operation.report(.idle) }
        do {
            let due: [Int] = try dueSongs()
            guard !due.isEmpty else { return }
            try library.checkIsWritable()
            let lock: Descriptor? = try due.count > 1 ? waitForTurn() : nil
            defer { lock?.close() }
            try ask(about: due)
        } catch let failure as Failure where failure.kind == .cancelled {
            wasInterrupted = true
        }
    }

    /// What can be said without asking.
    private func standing(of song: Item, hasLyrics: Bool) throws -> FetchedSong {
        try Cancellation.check()
        if hasLyrics { return FetchedSong(song: song, state: .present) }
        if let reason = TrackLyrics.obstacle(to: song) {
            return FetchedSong(song: song, state: .skipped, reason: reason)
        }
        guard !retries, let answer = try library.lyricsAnswer(for: song), answer.stands else {
            return FetchedSong(song: song, state: .notAsked)
        }
        return FetchedSong(song: song, answer: answer, isRemembered: true)
    }

    /// Positions in `songs`. Those that have waited longest come first, so that neither a stopped `--retry` nor a few
    /// songs on which the service always fails keep the rest from their turn.
    private func dueSongs() throws -> [Int] {
        try songs.indices.filter { songs[$0].state == .notAsked }
            .map { (time: try library.lastAsked(forLyricsOf: songs[$0].song)?.seconds ?? 0, position: $0) }
            .sorted { $0 < $1 }.map(\.position)
    }

    /// Two runs at once would ask everything twice, and at twice the rate.
    private func waitForTurn() throws -> Descriptor {
        try library.folder.cache.createFolder()
        let lock: Descriptor = try Descriptor(library.folder.cache.appending("lyrics.lock"), flags: O_RDWR | O_CREAT)
        while !lock.lockIfFree() {
            session.operation.report(.progress(Progress("Waiting for another Shelf's look-ups")))
            try Cancellation.sleep(seconds: 0.1)
        }
        return lock
    }

    private func ask(about due: [Int]) throws {
        let pacer: Pacer = session.lyricsPacer
        let service: TrackLyrics = TrackLyrics(settings: try session.settings, pacer: pacer)
        pacer.isPatient = due.count > 1
        defer { pacer.onBackingOff = { _ in } }
        for (done, position) in due.enumerated() {
            // A run may take an hour, and the library may change meanwhile.
            guard let song = try library.item(songs[position].song.id) else {
                songs[position] = FetchedSong(song: songs[position].song, state: .skipped, reason: "it was removed")
                continue
            }
            songs[position] = try standing(of: song, hasLyrics: song.song?.lyrics.text.isEmpty == false)
            guard songs[position].state == .notAsked else { continue }
            show(song.title, done: done, of: due.count)
            pacer.onBackingOff = { [weak self] in
                self?.show("asked to slow down: waiting \(Int($0.rounded())) s", done: done, of: due.count)
            }
            let verdict: Result<LyricsVerdict, Failure> = try Failure.catching { try service.verdict(on: song) }
            songs[position] = try Cancellation.shielding { try keep(verdict, on: song) }
            if done + 1 < due.count, let reason = reasonToStop(pacer) {
                return problems.append(Problem(source: "LRCLIB", message: reason))
            }
        }
    }

    private func keep(_ verdict: Result<LyricsVerdict, Failure>, on song: Item) throws -> FetchedSong {
        if case .success = verdict { failuresInARow = 0 }
        switch verdict {
        case .success(.sure(let lyrics)):
            guard try library.keepFetched(OfferedLyrics(lyrics, from: FoundLyrics.Source.lrclib.service), for: song)
            else {
                return FetchedSong(song: song, state: .skipped, reason: "it changed meanwhile")
            }
            foundCount += 1
            return FetchedSong(song: song, state: .found, isTimed: !lyrics.timedLines.isEmpty)
        case .success(.lacking(let answer)):
            try library.remember(answer, for: song)
            return FetchedSong(song: song, answer: answer, isRemembered: false)
        case .failure(let failure):
            failuresInARow += 1
            problems.append(Problem(source: song.title.quoted, failure))
            try library.remember(nil, for: song)
            return FetchedSong(song: song, state: .failed)
        }
    }

    private func reasonToStop(_ pacer: Pacer) -> String? {
        if pacer.isTurnedAway { return "It wants a pause, and was asked no more." }
        guard failuresInARow >= Self.mostFailures else { return nil }
        return "It failed \(Self.mostFailures) times in a row, so it seems to be down and was asked no more."
    }

    private func show(_ detail: String, done: Int, of count: Int) {
        guard count > 1 else { return session.operation.report(.waiting("LRCLIB")) }
        let figures: String = "\((done + 1).grouped) of \(count.grouped), \(foundCount.grouped) found"
        session.operation.report(
            .progress(Progress(Self.task, done: done, of: count, detail: "\(figures) · \(detail)")))
    }
}
