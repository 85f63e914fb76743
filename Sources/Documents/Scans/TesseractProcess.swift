import Glibc
import Support
import TextTools

/// A running tesseract, which is given one picture after another, so that it loads its languages only once.
///
/// It reads the names of pictures from its input. Nothing marks the end of a page in its output, so each page is
/// followed by a tiny blank one, whose row does.
final class TesseractProcess {
    private static let outputLimit: SizeLimit = SizeLimit(megabytes: 16, subject: "the text of one page")
    private static let markerSize: PictureSize = PictureSize(width: 8, height: 8)
    private static let markerRow: [UInt8] = Array("\t0\t0\t0\t0\t0\t0\t8\t8\t-1\t\n".utf8)
    /// Shelf finds tables itself, by where the words stand.
    private static let settings: [String] = [
        "stream_filelist=1", "tessedit_create_tsv=1", "textord_tabfind_find_tables=0",
    ]

    let recognition: Recognition
    private let picture: Descriptor
    private let socket: Descriptor
    private let complaints: ProgramOutput
    private let process: ChildProcess

    init(_ recognition: Recognition, options: [String] = []) throws(Failure) {
        let picture = try Self.namelessFile()
        let marker = try Self.namelessFile()
        try Self.write([UInt8](repeating: 0xFF, count: 64), size: Self.markerSize, to: marker)
        let (ours, theirs) = try Descriptor.socketPair()
        let complaints = try ProgramOutput()
        let arguments: [String] =
            ["stdin", "stdout", "-l", recognition.languages, "--dpi", String(PictureScale.recognitionDPI)] + options
            + Self.settings.flatMap { ["-c", $0] }
        // setpriv makes it end with the worker, however that ends.
        let setpriv = Environment.program(named: "setpriv")
        process = try ChildProcess(
            setpriv ?? recognition.program,
            (setpriv == nil ? [] : ["--pdeathsig", "KILL", recognition.program.text]) + arguments,
            descriptors: [0: theirs, 1: theirs, 2: complaints.input, 3: picture, 4: marker],
            environment: ["OMP_THREAD_LIMIT": "1"])
        self.recognition = recognition
        self.picture = picture
        self.complaints = complaints
        socket = ours
    }

    /// - Parameter levels: A byte for each pixel.
    func read(_ levels: [UInt8], size: PictureSize, name: String, until deadline: Deadline) throws(Failure)
        -> RecognisedWords
    {
        func failure(_ reason: String) -> Failure {
            Failure(.damaged, "recognise \(name)", because: "tesseract \(reason)", remedy: "`ocr` tries it again.")
        }
        try Self.write(levels, size: size, to: picture)
        let names = "/dev/fd/3\n/dev/fd/4\n"
        send(socket.number, names, names.utf8.count, Int32(MSG_NOSIGNAL))
        var table: [UInt8] = []
        while !table.suffix(Self.markerRow.count).elementsEqual(Self.markerRow) {
            guard socket.isReady(within: deadline.remaining) else {
                if deadline.hasPassed { throw failure("was stopped after \(recognition.timeLimit.counted("second"))") }
                continue
            }
            guard let more = try socket.read().nonEmpty else {
                let complaint = complaints.takeLines().last { !$0.hasPrefix("Page ") }
                throw failure("failed" + (complaint.map { " (\($0.singleLine(atMost: 200)))" } ?? ""))
            }
            table += more
            try Self.outputLimit.check(table.count, reading: name)
        }
        _ = complaints.takeLines()
        return RecognisedWords(table: table)
    }

    /// As a TIFF with no compression, which tesseract reads sooner than a PNG or a PGM.
    private static func write(_ levels: [UInt8], size: PictureSize, to file: Descriptor) throws(Failure) {
        func bytes(_ number: Int, _ count: Int) -> [UInt8] {
            (0..<count).map { UInt8(truncatingIfNeeded: number >> ($0 * 8)) }
        }
        let start = 128
        // Width, height, bits, compression, "0 is black", and the start, rows and bytes of the only strip.
        let fields: [(tag: Int, value: Int)] = [
            (256, size.width), (257, size.height), (258, 8), (259, 1), (262, 1), (273, start), (278, size.height),
            (279, levels.count),
        ]
        var header: [UInt8] = [0x49, 0x49, 42, 0, 8, 0, 0, 0] + bytes(fields.count, 2)
        for field in fields { header += bytes(field.tag, 2) + [4, 0, 1, 0, 0, 0] + bytes(field.value, 4) }
        header += repeatElement(0, count: start - header.count)
        lseek(file.number, 0, SEEK_SET)
        do {
            try file.write(header)
            try file.write(levels)
        } catch { throw Failure(error) }
    }

    /// Nothing is left of it when the worker is killed.
    private static func namelessFile() throws(Failure) -> Descriptor {
        let path = Path.newScratch()
        let file = try Descriptor(path, flags: O_RDWR | O_CREAT | O_EXCL, permissions: 0o600)
        try path.remove()
        return file
    }
}
