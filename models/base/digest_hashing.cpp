// The part of digest.h that needs OpenSSL, which the harness is built without.
#include "models/base/digest.h"

#include <openssl/evp.h>

#include <memory>
#include <stdexcept>

namespace ks {

Digest Digest::of(std::string_view content) {
    // Fetched once: looking the algorithm up costs more than hashing a manifest.
    static const EVP_MD* const sha256 = EVP_MD_fetch(nullptr, "SHA256", nullptr);
    thread_local const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(),
                                                                                       EVP_MD_CTX_free);
    Digest digest;
    if (EVP_DigestInit_ex2(context.get(), sha256, nullptr) != 1 ||
        EVP_DigestUpdate(context.get(), content.data(), content.size()) != 1 ||
        EVP_DigestFinal_ex(context.get(), digest.bytes.data(), nullptr) != 1) {
        throw std::runtime_error("OpenSSL cannot compute SHA-256");
    }
    return digest;
}

} // namespace ks
