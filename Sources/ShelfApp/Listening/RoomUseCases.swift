import Listening
import Model
import Rooms
import Support
import TextTools

package struct LiveRoom {
    package let name: String
    package let host: String
    package let playing: PlayableSource?
    package let listenerCount: Int
    package let upVotes: Int
    package let downVotes: Int
    package let address: String
}

package struct OpenedRoom {
    package let name: String
    /// What friends join with.
    package let address: String
}

package struct RoomQueue {
    package let now: NowPlaying
    package let tracks: [PlayableSource]
    /// The position of the one that is playing, from 0.
    package let current: Int
}

/// Listening together, as a listener and as the DJ.
package struct RoomUseCases {
    private static let nicknameLimit: Int = 40

    let session: Session

    /// As rows. Nil if there is no broker to ask.
    package func liveRooms() throws -> [LiveRoom]? {
        let broker = try brokerForRooms()
        let rooms = try session.operation.waiting(for: "the broker") {
            try broker.map { try RoomDirectory.rooms(at: $0) } ?? []
        }
        session.rows.replace(with: rooms.map { .room($0.name) })
        guard let broker else { return nil }
        return rooms.map {
            LiveRoom(
                name: $0.name, host: $0.host, playing: $0.track?.source, listenerCount: $0.listeners, upVotes: $0.up,
                downVotes: $0.down, address: broker.invitation(to: $0.name))
        }
    }

    /// - Parameter room: A name, a row or an address.
    package func join(_ room: String) throws -> NowPlaying {
        let request = RoomRequest.join(try address(of: room), nickname: try nickname())
        return try session.operation.waiting(for: "the room") { try send(request) }
    }

    package func leave() throws -> NowPlaying { try send(.leave) }
    package func vote(isUp: Bool) throws -> NowPlaying { try send(.vote(isUp: isUp)) }

    /// - Parameter onLocalNetwork: Use a private broker that other machines can reach, whatever broker is set.
    package func open(named name: String, onLocalNetwork: Bool) throws -> OpenedRoom {
        let name = try RoomRequest.checked(name: name)
        let request = RoomRequest.start(
            name: name, broker: onLocalNetwork ? nil : try configuredBroker(), isOpenToNetwork: onLocalNetwork,
            nickname: try nickname())
        let now = try session.operation.waiting(for: "the broker") { try send(request) }
        return OpenedRoom(name: name, address: now.room?.details["address"].string ?? "")
    }

    /// Songs, files, folders, addresses, stations or rows.
    package func enqueue(_ selection: Selection) throws -> (now: NowPlaying, added: [PlayableSource]) {
        guard try session.playing.now().room != nil else { throw Failure.notInRoom }
        let sources = try tracks(in: selection)
        let queued = try session.operation.withProgress { progress in
            try sources.enumerated().map { number, source in
                progress(Progress("Preparing tracks", done: number, of: sources.count))
                return try QueuedTrack(source)
            }
        }
        return (try send(.add(queued)), sources)
    }

    /// As rows.
    package func queue() throws -> RoomQueue {
        let now = try send(.queue)
        let tracks = (now.room?.details["queue"].array ?? []).compactMap { QueuedTrack(json: $0) }
        session.rows.replace(with: tracks.map { .queued($0.id) })
        return RoomQueue(now: now, tracks: tracks.map(\.source), current: now.room?.details["current"].int ?? 0)
    }

    /// - Parameter words: Rows that `queue` gave, such as `@3`.
    package func dequeue(rows words: [String]) throws -> NowPlaying {
        let ids: [Int] = try words.map { word in
            guard case .queued(let id) = try ResultRows.number(word).map(session.rows.row) else {
                throw Misuse("\(word.quoted) is not a row of `dj queue`")
            }
            return id
        }
        return try send(.remove(ids: ids))
    }

    package func next() throws -> NowPlaying { try send(.next) }
    package func back() throws -> NowPlaying { try send(.back) }
    package func close() throws -> NowPlaying { try send(.close) }

    package func seek(seconds: Double, isRelative: Bool) throws -> NowPlaying {
        try send(.seek(seconds: seconds, isRelative: isRelative))
    }

    private func send(_ request: RoomRequest) throws -> NowPlaying { try session.player.send(request.forPlayer) }

    private func nickname() throws -> String {
        let name = try session.settings[.nickname] ?? Environment["USER"] ?? "Someone"
        return String(name.singleLine.prefix(Self.nicknameLimit))
    }

    private func configuredBroker() throws -> BrokerAddress? {
        guard let text = try session.settings[.broker] else { return nil }
        guard let address = BrokerAddress(text) else {
            throw Failure(
                .invalid, "use the broker", because: "its address is not of the form mqtt://HOST:PORT",
                remedy: "Set it again with `config broker`.")
        }
        return address
    }

    /// The broker that is set, or else the private one of this library's own room.
    private func brokerForRooms() throws -> BrokerAddress? {
        if let configured = try configuredBroker() { return configured }
        var own = try session.playing.now().room?.details["address"].string.flatMap(BrokerAddress.init)
        own?.host = "127.0.0.1"
        return own
    }

    private func address(of room: String) throws -> BrokerAddress {
        let configured = try brokerForRooms()
        if room.contains("://") {
            guard var address = BrokerAddress(room), address.room != nil else {
                throw Misuse(
                    "that is not a room's address",
                    remedy: "It has the form mqtt://HOST:PORT/NAME, as `dj start` prints it.")
            }
            if let own = configured, address.user == nil,
                (own.host, own.port, own.isSecure) == (address.host, address.port, address.isSecure)
            {
                address.user = own.user
                address.password = own.password
            }
            return address
        }
        var name = room
        if let number = ResultRows.number(name), case .room(let listed) = try session.rows.row(number) { name = listed }
        guard var address = configured else {
            throw Failure(
                .notFound, "join \(name.quoted)", because: "no broker is set",
                remedy: "Give the whole address that the DJ was given, or set `config broker`.")
        }
        address.room = try RoomRequest.checked(name: name)
        return address
    }

    /// Each operand is a track, unless they are all plain words, which together name a station or songs.
    private func tracks(in selection: Selection) throws -> [PlayableSource] {
        let arePlain = try selection.operands.allSatisfy { operand in
            let word: String = operand.text
            guard !Path(word).exists, ResultRows.number(word) ?? Selection.number(word) == nil else { return false }
            return try !Playable.looksLikeFile(word) || session.library.namesField([operand])
        }
        let parts =
            arePlain
            ? [selection]
            : selection.words.flatMap(Path.expanding).map { Selection([Query.Argument($0)], to: selection.verb) }
        return try parts.flatMap { part -> [PlayableSource] in
            if part.operands.count == 1, Path(part.text).isFolder { return try tracks(inFolder: Path(part.text)) }
            if let songs = try SongPicker(selection: part, session: session).songsUnlessOther() {
                return try tracks(of: songs)
            }
            return [try Playable(ItemPicker(part, among: [.station], in: session)).source]
        }
    }

    /// Those whose files are missing are reported and left out, unless that leaves none.
    private func tracks(of songs: [Int]) throws -> [PlayableSource] {
        try RoomRequest.checkQueueSize(songs.count)
        let sources: [PlayableSource] = try session.library.items(songs).compactMap(PlayableSource.init(song:))
        let present: [PlayableSource] = sources.filter { $0.addresses.allSatisfy { Path($0).exists } }
        guard !present.isEmpty else { return sources }
        if present.count < sources.count {
            let count: String = (sources.count - present.count).counted("song whose file is", "songs whose files are")
            session.operation.report(.notice("Left out \(count) missing. `songs is:missing` lists them."))
        }
        return present
    }

    private func tracks(inFolder folder: Path) throws -> [PlayableSource] {
        var walk = FolderWalk()
        try walk.enter(folder)
        let files = walk.files.filter { PlayableSource.audioExtensions.contains($0.fileExtension) }
        guard !files.isEmpty else {
            throw Failure(
                .notFound, "queue \(folder)", because: "it holds no audio files", remedy: "Name another folder.")
        }
        return try files.ordered { SortKey.of(name: $0.relative(to: folder)?.description ?? "") }
            .map { try Playable.source(ofFile: $0, in: session.library) }
    }
}
