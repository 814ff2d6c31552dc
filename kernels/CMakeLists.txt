# The probe kernels.
