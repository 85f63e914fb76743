import Glibc

/// Arguments and file names may hold bytes that are not UTF-8. Each such byte travels in a `String` as one scalar
/// of a private-use block, and turns back into the byte on its way to the kernel. So do the bytes of a scalar
/// that really is of that block.
extension String {
    private static let escapeBase: UInt32 = 0x10_FE00

    package init(losslessBytes bytes: [UInt8]) {
        if let valid = String(validating: bytes, as: UTF8.self), !valid.holdsEscapes {
            self = valid
            return
        }
        self = ""
        var offset = 0
        while offset < bytes.count {
            let length = Swift.max(1, (~bytes[offset]).leadingZeroBitCount)
            if let scalar = String(validating: bytes[offset...].prefix(length), as: UTF8.self), !scalar.holdsEscapes {
                self += scalar
                offset += length
            } else {
                unicodeScalars.append(Unicode.Scalar(Self.escapeBase + UInt32(bytes[offset])) ?? "\u{FFFD}")
                offset += 1
            }
        }
    }

    package init(losslessCString pointer: UnsafePointer<CChar>) {
        self.init(losslessBytes: Array(UnsafeRawBufferPointer(start: pointer, count: strlen(pointer))))
    }

    package var losslessBytes: [UInt8] {
        guard holdsEscapes else { return Array(utf8) }
        return unicodeScalars.flatMap { scalar in scalar.escapedByte.map { [$0] } ?? Array(String(scalar).utf8) }
    }

    private var holdsEscapes: Bool { hasByte { $0 == 0xF4 } && unicodeScalars.contains { $0.escapedByte != nil } }

    fileprivate static var escapes: ClosedRange<UInt32> { (escapeBase + 0x80)...(escapeBase + 0xFF) }
}

extension Unicode.Scalar {
    /// The byte that this scalar stands for in a lossless string, if it stands for one.
    package var escapedByte: UInt8? { String.escapes.contains(value) ? UInt8(truncatingIfNeeded: value) : nil }
}
