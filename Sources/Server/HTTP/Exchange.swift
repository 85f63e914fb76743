import Glibc
import Support

/// What the server makes of a request's head, before any of its body is read.
struct Admission {
    let bodyLimit: SizeLimit
    /// Where the body goes, if not into memory.
    var uploadFolder: Path?
    /// Whether its connection is spared while it is answered. A stranger who reads slowly must not hold a place.
    var keepsItsPlace: Bool = true
    let answer: (Request) -> Response
}

/// One request, from its head to its answer.
final class Exchange {
    private var request: Request
    private let admission: Admission
    private var upload: Descriptor?
    private var received: Int = 0
    private var fault: (any Error)?

    init(_ request: Request, _ admission: Admission) throws {
        self.request = request
        self.admission = admission
        guard let folder = admission.uploadFolder else { return }
        try folder.createFolder(permissions: 0o700)
        let file: Path = folder.appending("upload").temporarySibling
        upload = try Descriptor(file, flags: O_WRONLY | O_CREAT | O_EXCL)
        self.request.upload = file
    }

    deinit { try? request.upload?.remove() }

    var isUpload: Bool { upload != nil }
    var keepsItsPlace: Bool { admission.keepsItsPlace }

    /// False if the body has passed its limit.
    func take(_ bytes: UnsafeRawBufferPointer) -> Bool {
        received += bytes.count
        guard received <= admission.bodyLimit.bytes else { return false }
        guard let upload else {
            request.body += bytes
            return true
        }
        // No answer can be sent before the body has ended.
        if fault == nil { do { try upload.write(bytes) } catch { fault = Failure(error).during("keep the file") } }
        return true
    }

    func answer() -> Response {
        upload?.close()
        return fault.map { Response($0) } ?? admission.answer(request)
    }
}
