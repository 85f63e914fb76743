import Listening
import Model
import Support
import TextTools

extension NowPlaying {
    package var publicJSON: JSON {
        [
            "state": JSON(state.rawValue), "station": JSON(station), "artist": JSON(song?.artist.nonEmpty),
            "title": JSON(song?.title), "position": JSON(position), "duration": JSON(duration), "volume": JSON(volume),
            "preview": JSON(source?.kind == .preview), "room": room?.json ?? .null, "item": JSON(source?.songID),
            "album": JSON(song?.album), "repeat": JSON(queue.repeatMode.rawValue), "shuffle": JSON(queue.isShuffled),
            "sleep": JSON(sleep), "recording": JSON(recording?.isOn == true),
        ]
    }

    /// A preview's song has the length of the whole song, which is not what is playing.
    package var duration: Double? { source?.kind == .preview ? nil : song?.duration }
}

extension QueueContents {
    /// In parts, since it may be huge. A song that has been removed has neither title nor artist.
    package func writeJSON(_ write: ([UInt8]) throws -> Void) throws {
        var text: String = now.publicJSON.text.dropLast() + #","queue":["#
        try forEach(in: now.entries.indices, withDetails: false) { position, id, song in
            let entry: JSON = [
                "item": JSON(id), "title": JSON(song?.title), "artist": JSON(song?.byline),
                "current": JSON(position == now.queue.position),
            ]
            if position > 0 { text += "," }
            text += entry.text
            guard text.utf8.count > 65_536 else { return }
            try write(Array(text.utf8))
            text = ""
        }
        try write(Array((text + "]}").utf8))
    }
}

extension FoundLyrics {
    package var json: JSON {
        let lyrics = song.song?.lyrics ?? Lyrics(text: "")
        let fields: JSON = [
            "title": JSON(song.title), "artist": JSON(song.byline), "lyrics": JSON(lyrics.text),
            "source": JSON(source.rawValue),
            "lines": .array(lyrics.timedLines.map { ["time": JSON($0.seconds), "text": JSON($0.text)] }),
        ]
        return fields.adding(
            otherVersions.isEmpty ? [:] : ["other_versions": .array(otherVersions.map { JSON($0.id) })])
    }
}

extension [FoundLyrics] {
    package var json: JSON { ["results": .array(map { $0.song.json() })] }
}

extension [LiveRoom] {
    package var json: JSON {
        let results: [JSON] = map { room in
            [
                "name": JSON(room.name), "dj": JSON(room.host), "artist": JSON(room.playing?.song?.artist.nonEmpty),
                "title": JSON(room.playing?.song?.title ?? room.playing?.name), "playing": JSON(room.playing?.label),
                "listeners": JSON(room.listenerCount), "up": JSON(room.upVotes), "down": JSON(room.downVotes),
                "address": JSON(room.address),
            ]
        }
        return ["results": .array(results)]
    }
}

extension OpenedRoom {
    package var json: JSON { ["name": JSON(name), "address": JSON(address)] }
}

extension RoomQueue {
    package var json: JSON {
        let entries: [JSON] = tracks.enumerated().map { position, track in
            [
                "title": JSON(track.song?.title ?? track.name), "artist": JSON(track.song?.artist.nonEmpty),
                "preview": JSON(track.kind == .preview), "url": JSON(track.link), "current": JSON(position == current),
            ]
        }
        return now.publicJSON.adding(["queue": .array(entries)])
    }
}

extension RecordingReport {
    package var json: JSON {
        let files: [RecordedFile] = status?.files ?? []
        return [
            "recording": JSON(status?.isOn == true), "files": JSON(files.map(\.path.text)),
            "cut_short": JSON(files.filter(\.isCutShort).map(\.path.text)), "folder": JSON(status?.folder.text),
            "problem": JSON(status?.problem),
        ]
    }
}
