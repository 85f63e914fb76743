import CTagLib
import Model
import Support
import TextTools

/// Reads one audio file with TagLib. It runs only in the worker.
final class TagReader {
    private static let complaint: String? = shelf_load_taglib().map { String(cString: $0) }
    private static let textLimit: SizeLimit = SizeLimit(megabytes: 8, subject: "the text of an audio file's tags")
    /// The others may be large, as the data of a DJ's program is.
    private static let wantedFields: Set<String> = [
        "TITLE", "ARTIST", "ALBUM", "ALBUMARTIST", "TRACKNUMBER", "TRACKTOTAL", "DISCNUMBER", "DISCTOTAL", "DATE",
        "GENRE", "COMPILATION", "LYRICS", "UNSYNCEDLYRICS",
    ]
    private static let otherNames: [String: String] = [
        "ALBUM ARTIST": "ALBUMARTIST", "ALBUM_ARTIST": "ALBUMARTIST", "TOTALTRACKS": "TRACKTOTAL",
        "TOTALDISCS": "DISCTOTAL", "YEAR": "DATE", "SYNCEDLYRICS": "LYRICS", "UNSYNCED LYRICS": "UNSYNCEDLYRICS",
    ]
    private static let frontCover: Int = 3

    private(set) var tags: AudioTags = AudioTags()
    private let keepsCover: Bool
    private var picture: (bytes: [UInt8], isFront: Bool)?
    /// The fields that a better tag of this file has given.
    private var settledFields: Set<String> = []
    private var timedFrames: [(type: Int, entries: [Lyrics.TimedLine])] = []
    private var textSize: Int = 0

    /// The front one, or else the first. Nil unless it was asked for.
    var cover: [UInt8]? { picture?.bytes }

    init(_ source: DocumentSource, keepsCover: Bool = false) throws(Failure) {
        self.keepsCover = keepsCover
        let status: FileStatus = try source.path.requireStatus()
        guard status.kind == .file else { throw .damaged(source, because: "it is not a file") }
        if let complaint = Self.complaint {
            throw Failure(
                "read \(source.path)", lacking: "TagLib", complaint, package: String(cString: shelf_taglib_package()))
        }
        let file: AudioFile = try AudioFile(source.path, size: status.size)
        guard let container = file.container else {
            throw .damaged(
                source,
                because: status.size == 0 ? "it is empty" : "it is not MP3, FLAC, Ogg Vorbis, Opus, M4A or WAV audio")
        }
        var sound = ShelfSound()
        let isValid: Bool = source.path.withCString { path in
            shelf_read_tags(path, container.inTagLib, &sound, Unmanaged.passUnretained(self).toOpaque()) {
                context, part, name, bytes, count, number in
                guard let context, let name else { return }
                Unmanaged<TagReader>.fromOpaque(context).takeUnretainedValue()
                    .take(part, name: name, UnsafeRawBufferPointer(start: bytes, count: count), number: number)
            }
        }
        // TagLib finds no sound in an MP3 of a single frame.
        guard isValid, sound.sample_rate > 0 || (container == .mpeg && file.beginsWithFrame),
            let fingerprint = file.fingerprint(
                as: container, firstFrame: sound.first_frame < 0 ? nil : sound.first_frame)
        else { throw .damaged(source, because: "it is damaged or cut short, and no sound was found in it") }
        try Self.textLimit.check(textSize, reading: source.path.description)
        tags.fingerprint = fingerprint
        tags.milliseconds = Int(sound.milliseconds)
        // Types 1 and 2 are lyrics and a transcription. Beside those, 0 is something else, such as mouth shapes.
        let frame = [1, 2, 0].lazy.compactMap { type in self.timedFrames.first { $0.type == type } }.first
        tags.timed = frame?.entries ?? []
    }

    private func take(_ part: ShelfTagPart, name: UnsafePointer<CChar>, _ bytes: UnsafeRawBufferPointer, number: Int) {
        switch part {
        case SHELF_TAG: settledFields = Set(tags.fields.keys)
        case SHELF_PROPERTY:
            let written: String = String(cString: name)
            // A USLT frame adds its description to the name.
            let field: String = written.hasPrefix("LYRICS:") ? "LYRICS" : Self.otherNames[written] ?? written
            guard Self.wantedFields.contains(field), !settledFields.contains(field), let value = text(bytes),
                !value.trimmed.isEmpty
            else { return }
            tags.fields[field, default: []].append(value)
        case SHELF_LATIN1:
            if bytes.contains(where: { $0 >= 0x80 }), let value = text(bytes) { tags.latin1.insert(value) }
        case SHELF_TIMED_FRAME: timedFrames.append((number, []))
        case SHELF_TIMED_TEXT:
            guard let last = timedFrames.indices.last, let value = text(bytes) else { return }
            timedFrames[last].entries.append(Lyrics.TimedLine(milliseconds: number, text: value))
        case SHELF_PICTURE:
            guard !bytes.isEmpty, bytes.count <= SizeLimit.picture.bytes else { return }
            tags.hasCover = true
            let isFront: Bool = number == Self.frontCover
            if keepsCover, picture.map({ isFront && !$0.isFront }) ?? true { picture = (Array(bytes), isFront) }
        default: break
        }
    }

    /// Nil past the limit, towards which each text counts with its overhead.
    private func text(_ bytes: UnsafeRawBufferPointer) -> String? {
        textSize += bytes.count + 16
        return textSize > Self.textLimit.bytes ? nil : String(decoding: bytes, as: UTF8.self)
    }
}

extension AudioFile.Container {
    fileprivate var inTagLib: ShelfContainer {
        switch self {
        case .mpeg: SHELF_MPEG
        case .flac: SHELF_FLAC
        case .vorbis: SHELF_VORBIS
        case .opus: SHELF_OPUS
        case .mp4: SHELF_MP4
        case .wav: SHELF_WAV
        }
    }
}
