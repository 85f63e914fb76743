import Support

/// What the player is doing, as any Shelf process sees it.
package struct NowPlaying: Equatable, Sendable {
    package enum State: String, Sendable { case playing, paused, connecting, stopped }

    package var state: State = .stopped
    package var source: PlayableSource?
    /// The name of what is playing, if it is a live stream.
    package var station: String?
    package var song: SongName?
    /// The player's own, in seconds.
    package var position: Double?
    package var volume: Int
    package var room: RoomStatus?
    package var recording: RecordingStatus?
    package var queue: QueueStatus = QueueStatus()
    /// Seconds until the sleep timer stops the sound.
    package var sleep: Double?
    /// Only in the answer to a request for them.
    package var entries: [QueueEntry] = []

    package init(volume: Int) { self.volume = volume }

    init(json: JSON) {
        state = json["state"].string.flatMap(State.init) ?? .stopped
        source = PlayableSource(json: json["programme"])
        room = RoomStatus(json: json["room"], details: json["details"])
        recording = RecordingStatus(json: json["recording"])
        station = json["station"].string
        song = SongName(json: json["song"])
        position = json["position"].double
        volume = json["volume"].int ?? 100
        queue = QueueStatus(json: json["queue"])
        sleep = json["sleep"].double
        entries = [QueueEntry](packed: json["entries"])
    }

    var json: JSON {
        [
            "state": JSON(state.rawValue), "programme": source?.json ?? .null, "station": JSON(station),
            "song": song?.json ?? .null, "position": JSON(position), "volume": JSON(volume),
            "room": room?.json ?? .null, "details": room?.details ?? .null, "queue": queue.json,
            "sleep": JSON(sleep), "entries": entries.packed, "recording": recording?.json ?? .null,
        ]
    }

    /// `Salt Road · The Paper Lanterns (1 of 11)`. Nil unless the queue is playing.
    package var queueLine: String? {
        guard queue.isOn, let song else { return nil }
        let name: String = [song.title, song.artist].filter { !$0.isEmpty }.joined(separator: " · ")
        return name + (queue.count > 1 ? queue.place.map { " (\($0))" } ?? "" : "")
    }

    /// `Harbour Night FM: The Paper Lanterns – Salt Road`
    package var line: String {
        guard let song, source?.kind != .preview else { return station ?? source?.label ?? "" }
        return station.map { "\($0): \(song.line)" } ?? song.line
    }
}
