import Model
import ShelfApp
import Support

extension Route {
    /// Songs, albums and stations, and the sound for a browser to play.
    static let music: [Route] = [
        Route("GET api/songs", in: .lookup) { request, desk in
            Response(try desk.music.songs(matching: Query(request.typedWords), in: request.entries()).json)
        },
        Route("GET api/stations", in: .lookup) { request, desk in
            Response(
                try desk.music.stations(matching: Query(request.typedWords), in: request.entries()).json)
        },
        Route("GET api/albums", in: .lookup) { request, desk in
            Response(try desk.music.albums(matching: Query(request.typedWords), in: request.entries()).json)
        },
        Route("GET api/albums/*", in: .lookup) { request, desk in
            Response(
                try desk.music.songs(of: desk.music.album(ofSong: request.id()), in: request.entries()).json
            )
        },
        Route("GET api/songs/*", in: .lookup) { request, desk in
            Response(try desk.session.songs.sheet(of: request.id(), marking: Query(request.typedWords)).json)
        },
        Route("GET api/songs/*/neighbours", in: .lookup) { request, desk in
            let run: MusicLists.Run =
                switch request.query["in"] {
                case "album": .album
                case "songs", nil: .songs(try Query(request.typedWords))
                default: throw Refusal(400, "Give in as album or songs.")
                }
            return Response(try desk.music.neighbours(ofSong: request.id(), in: run).json)
        },
        // The file may be on a drive that is slow to wake.
        Route("GET api/songs/*/audio", in: .book) { request, desk in
            let audio: ItemFile = try desk.session.songs.audio(of: request.id())
            return try .file(
                audio.path, type: audioTypes[audio.format.name] ?? "application/octet-stream", for: request)
        },
    ]

    private static let audioTypes: [String: String] = [
        "mp3": "audio/mpeg", "flac": "audio/flac", "ogg": "audio/ogg", "oga": "audio/ogg", "opus": "audio/ogg",
        "m4a": "audio/mp4", "m4b": "audio/mp4", "wav": "audio/wav", "aac": "audio/aac", "aif": "audio/aiff",
        "aiff": "audio/aiff", "mka": "audio/x-matroska",
    ]
}
