import Glibc
import Model
import Support

/// Reads books through one worker process, which keeps the last one open.
///
///     let reader = DocumentReader()
///     let text = try reader.page(61, of: DocumentSource(path)).text.plain
package final class DocumentReader {
    private let worker: WorkerProcess

    /// - Parameter timeLimit: Seconds that one answer may take.
    package init(executable: Path = Environment.ownExecutable, timeLimit: Double = 20) {
        worker = WorkerProcess(executable: executable, timeLimit: timeLimit)
    }

    /// The worker's process id, if one has been started.
    package var workerID: Int32? { worker.id }

    /// A locked file is no error, unless a wrong password was given.
    package func facts(of source: DocumentSource) throws(Failure) -> DocumentFacts {
        try ask(.facts(readingPages: true), about: source)
    }

    package func pageCount(of source: DocumentSource) throws(Failure) -> Int { try ask(.pageCount, about: source) }

    package func page(_ number: Int, of source: DocumentSource) throws(Failure) -> Page {
        try ask(.pages(number...number), about: source)
    }

    /// The same blocks, with the links and stresses that a PDF's pages otherwise lack.
    package func pageWithSpans(_ number: Int, of source: DocumentSource) throws(Failure) -> Page {
        try ask(.pageWithSpans(number), about: source)
    }

    package func navigation(of source: DocumentSource) throws(Failure) -> Navigation {
        try ask(.navigation, about: source)
    }

    /// It has no items unless the file is an EPUB.
    package func spine(of source: DocumentSource) throws(Failure) -> Spine { try ask(.spine, about: source) }

    /// Nil unless the file is an EPUB that has the point.
    package func page(at point: Spine.Reference, of source: DocumentSource) throws(Failure) -> Int? {
        let page: Int = try ask(.pageInSpine(item: point.index, steps: point.steps), about: source)
        return page > 0 ? page : nil
    }

    /// Nil unless the file is an EPUB that has the point. The pointer counts every item of the spine.
    package func point(at pointer: XPointer, of source: DocumentSource) throws(Failure) -> TextPoint? {
        let point: TextPoint = try ask(.pointAt(pointer), about: source)
        return point.page > 0 ? point : nil
    }

    /// To the start of the point's paragraph. Nil unless the file is an EPUB that has the page.
    package func xpointer(to point: TextPoint, of source: DocumentSource) throws(Failure) -> XPointer? {
        try (ask(.xpointerTo(point), about: source) as XPointerReply).pointer
    }

    /// The picture that a block names, unchecked, or nil if the book lacks it.
    package func resource(named name: String, of source: DocumentSource) throws(Failure) -> [UInt8]? {
        try (ask(.resource(name), about: source) as PictureBytes).bytes
    }

    /// Unchecked. Nil if it has none, and in a format with fixed pages.
    package func cover(of source: DocumentSource) throws(Failure) -> [UInt8]? {
        try (ask(.cover, about: source) as PictureBytes).bytes
    }

    /// The picture in an audio file's tags, unchecked.
    package func cover(ofAudio source: DocumentSource) throws(Failure) -> [UInt8]? {
        try (ask(.tagCover, about: source) as PictureBytes).bytes
    }

    /// A JPEG of the picture in a file, at most `width` pixels wide and twice as high.
    package func thumbnail(of picture: Path, width: Int) throws(Failure) -> [UInt8]? {
        try
            (ask(.thumbnail(width: width), about: DocumentSource(picture, format: FileFormat("picture")))
            as PictureBytes).bytes
    }

    /// Where each of some stretches of a fixed page's text is drawn. There are no areas for one that is not found.
    /// - Parameter recognition: How the text was recognised, if it is not the file's own.
    package func areas(
        of stretches: [Range<Int>], on page: Page, of source: DocumentSource,
        recognisedBy recognition: Recognition? = nil
    ) throws(Failure) -> [[PageArea]] {
        let reply: StretchAreas = try ask(
            .areas(page: page.number, text: page.text, stretches: stretches, recognition), about: source)
        return stretches.indices.map { reply.areas[safe: $0] ?? [] }
    }

    /// The highlights and notes that a PDF has of its own, on one page or on all.
    package func annotations(onPage page: Int? = nil, of source: DocumentSource) throws(Failure) -> FileAnnotations {
        try ask(.annotations(page: page), about: source)
    }

    /// Of a PDF. The file may be left unfinished, so it should be a temporary one.
    /// - Parameters:
    ///   - marks: By page.
    ///   - hash: That of the original, which the copy will name together with its book.
    package func writeCopy(
        of source: DocumentSource, hash: String, book: Int, with marks: [Int: PageMarks], to file: Path
    )
        throws(Failure)
    {
        let _: Int = try ask(.annotatedCopy(marks: marks, hash: hash, book: book, file: file.absolute), about: source)
    }

    /// Writes a PNG of the page on white: all of it, or nothing.
    @discardableResult
    package func render(page: Int, of source: DocumentSource, dpi: Int, marks: PageMarks = PageMarks(), to file: Path)
        throws(Failure) -> PictureSize
    {
        try render(page: page, of: source, scale: .dpi(dpi), marks: marks, to: file)
    }

    /// The same, `width` pixels wide.
    @discardableResult
    package func render(page: Int, of source: DocumentSource, width: Int, marks: PageMarks = PageMarks(), to file: Path)
        throws(Failure) -> PictureSize
    {
        try render(page: page, of: source, scale: .width(width), marks: marks, to: file)
    }

    // The temporary file is ours and not the worker's, so that none is left when the worker is killed.
    private func render(page: Int, of source: DocumentSource, scale: PictureScale, marks: PageMarks, to file: Path)
        throws(Failure)
        -> PictureSize
    {
        let temporary = file.temporarySibling
        defer { try? temporary.remove() }
        // The user knows nothing of the temporary file.
        let action = "write \(file)"
        let descriptor: Descriptor
        do { descriptor = try Descriptor(temporary, flags: O_WRONLY | O_CREAT | O_EXCL) } catch {
            throw error.during(action)
        }
        let outcome: PictureOutcome = try ask(
            .picture(page: page, scale: scale, file: temporary, marks: marks), about: source)
        switch outcome {
        case .notWritten(let failure): throw failure.during(action)
        case .written(let size):
            do { try descriptor.synchronize() } catch { throw error.during(action) }
            try temporary.move(to: file)
            return size
        }
    }

    private func ask<Value: WorkerReply>(_ question: Request.Question, about source: DocumentSource) throws(Failure)
        -> Value
    {
        try worker.ask(Request(source: source, question: question))
        while true {
            let answers: [(worker: Int, result: Result<Value, Failure>)] = try WorkerProcess.collect(from: [worker])
            if let answer = answers.first { return try answer.result.get() }
        }
    }
}
