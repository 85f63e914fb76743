extension StandInServices {
    package struct Station: Sendable {
        package var uuid: String
        package var name: String
        /// The directory's `url_resolved`.
        package var stream: String
        /// The directory's `url`, if that is another.
        package var submitted: String?
        /// Separated by commas.
        package var tags: String
        package var clicks: Int
        package var isBroken: Bool
        package var favicon: String = ""

        package init(
            uuid: String, name: String, stream: String, submitted: String? = nil, tags: String = "", clicks: Int = 0,
            isBroken: Bool = false
        ) {
            self.uuid = uuid
            self.name = name
            self.stream = stream
            self.submitted = submitted
            self.tags = tags
            self.clicks = clicks
            self.isBroken = isBroken
        }
    }

    package struct Song: Sendable {
        package var artist: String
        package var title: String
        package var album: String?
        package var duration: Double?
        package var plain: String?
        package var synced: String?
        package var isInstrumental: Bool

        package init(
            artist: String, title: String, album: String? = nil, duration: Double? = nil, plain: String? = nil,
            synced: String? = nil, isInstrumental: Bool = false
        ) {
            self.artist = artist
            self.title = title
            self.album = album
            self.duration = duration
            self.plain = plain
            self.synced = synced
            self.isInstrumental = isInstrumental
        }
    }

    package struct Track: Sendable {
        package var id: Int
        package var artist: String
        package var title: String
        package var album: String?
        package var milliseconds: Int?
        package var preview: String?

        package init(
            id: Int, artist: String, title: String, album: String? = nil, milliseconds: Int? = nil,
            preview: String? = nil
        ) {
            self.id = id
            self.artist = artist
            self.title = title
            self.album = album
            self.milliseconds = milliseconds
            self.preview = preview
        }
    }

    package struct Video: Sendable {
        package var id: String
        /// Plain text, which the stand-in escapes as the service does.
        package var title: String
        package var channel: String
        package var thumbnail: String?

        package init(id: String, title: String, channel: String = "Harbour Stage", thumbnail: String? = nil) {
            self.id = id
            self.title = title
            self.channel = channel
            self.thumbnail = thumbnail
        }
    }

    /// All that the stand-in knows. Every name and line in it is invented.
    package struct Catalogue: Sendable {
        package var stations: [Station]
        /// At LRCLIB.
        package var lyrics: [Song] = [
            Song(
                artist: "The Paper Lanterns", title: "Tin Harbour", album: "Low Tide", duration: 187,
                plain: "The boats come in on a rusted tide\nWe count the lamps on the other side",
                synced: "[00:01.00] The boats come in on a rusted tide\n[00:03.50] We count the lamps on the other side"
            ),
            Song(artist: "Juniper Halt", title: "Platform Nine", plain: "The last train left its coat behind"),
            Song(artist: "Juniper Halt", title: "Interlude", isInstrumental: true),
            Song(artist: "Juniper Halt", title: "Unwritten"),
        ]
        /// At lyrics.ovh, which sends `plain` as it stands.
        package var scrapedLyrics: [Song] = [
            Song(
                artist: "Vell/Tarn", title: "Why + How?",
                plain:
                    "Paroles de la chanson Why + How? par Vell/Tarn\r\nAsk the kettle\r\nAsk the kite\n\n\n\nGood night"
            )
        ]
        package var tracks: [Track]
        package var videos: [Video] = [
            Video(id: "aB3_dE6-gH9", title: "Salt & Tin: the Lanterns' last set"),
            Video(id: "kL2_mN5-pQ8", title: "The Paper Lanterns - Tin Harbour"),
            Video(id: "rS1_tU4-vW7", title: "Juniper Halt - Platform Nine", channel: "Rails & Reels"),
        ]
        package var youtubeKey: String = StandInServices.validKey
        package var isQuotaSpent: Bool = false
        package var isYouTubeSwitchedOn: Bool = true
        /// What a service answers to everything, in place of its usual reply.
        package var faults: [Service: StandInServer.Response] = [:]
        /// What other paths answer, such as `/streams/night` or `/book.pdf`.
        package var files: [String: StandInServer.Response] = [:]

        /// Its addresses lead back to the stand-in, so that no test reaches another host.
        init(base: String) {
            stations = [
                Station(
                    uuid: "11111111-2222-4333-8444-000000000001", name: "Harbour Night FM",
                    stream: "\(base)/streams/night", submitted: "\(base)/streams/night.pls", tags: "jazz,late night",
                    clicks: 90),
                Station(
                    uuid: "11111111-2222-4333-8444-000000000002", name: "Radio Deichblick",
                    stream: "\(base)/streams/deich", tags: "folk,jazz", clicks: 40),
                Station(
                    uuid: "11111111-2222-4333-8444-000000000003", name: "Acid Attic", stream: "\(base)/streams/attic",
                    tags: "acid jazz", clicks: 10),
                Station(
                    uuid: "11111111-2222-4333-8444-000000000004", name: "Silent Harbour",
                    stream: "\(base)/streams/silent", tags: "jazz", clicks: 500, isBroken: true),
            ]
            tracks = [
                Track(
                    id: 5_000_000_101, artist: "The Paper Lanterns", title: "Tin Harbour", album: "Low Tide",
                    milliseconds: 187_430, preview: "\(base)/previews/tin-harbour.m4a"),
                Track(id: 5_000_000_102, artist: "The Paper Lanterns", title: "Salt Road"),
                Track(id: 5_000_000_103, artist: "Juniper Halt", title: "Platform Nine", milliseconds: 201_000),
            ]
        }
    }
}
